"""Reading a request for a moment's help: how grave it is, and what it asks for."""
