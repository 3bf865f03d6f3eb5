"""Keeping the data safe: copies, restoring them, and upgrades."""
