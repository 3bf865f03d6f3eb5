"""Every write about gifts and donors, other than letters and imports."""
