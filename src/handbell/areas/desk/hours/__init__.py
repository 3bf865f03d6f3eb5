"""When the doors are open."""
