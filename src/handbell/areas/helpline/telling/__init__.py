"""What the helpline says: to a requester, to a helper, and to whoever is on call."""
