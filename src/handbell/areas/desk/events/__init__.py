"""Events, and who is coming to them."""
