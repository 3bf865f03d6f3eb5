"""Gifts, lapses, and letters that wait for approval."""
