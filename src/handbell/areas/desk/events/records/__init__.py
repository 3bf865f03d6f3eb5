"""Events and RSVPs in spreadsheets, and their share of a person."""
