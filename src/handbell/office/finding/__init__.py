"""Search, which the command palette shows too."""
