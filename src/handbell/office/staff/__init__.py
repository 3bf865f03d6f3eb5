"""Staff accounts: who may open what, joining, leaving and signing in."""
