"""Finding goods a home, by asking partners."""
