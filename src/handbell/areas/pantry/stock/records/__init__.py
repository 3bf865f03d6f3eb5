"""Stock in spreadsheets, and its share of a person."""
