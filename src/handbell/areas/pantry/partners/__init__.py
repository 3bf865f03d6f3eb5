"""The organizations that take goods from us."""
