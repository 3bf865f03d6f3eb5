"""Letters to donors. Anything may draft one; only `approving` sends, and no agent can import it."""
