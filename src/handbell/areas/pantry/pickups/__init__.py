"""Goods changing hands, from a partner's yes to the ledger."""
