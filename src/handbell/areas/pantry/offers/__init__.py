"""Offers of goods: taking them in, judging them, and thanking the giver."""
