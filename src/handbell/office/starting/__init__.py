"""Choosing the areas to use, and the checklist that sets them up."""
