"""Every write: by a requester, by a helper, and by a coordinator."""
