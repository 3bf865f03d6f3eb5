"""Reading an offer of goods: what, how much, when, and whether a person must judge its safety."""
