"""A moment's help for blind and low-vision neighbours."""
