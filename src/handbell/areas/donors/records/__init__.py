"""Gifts and donors, in and out of spreadsheets."""
