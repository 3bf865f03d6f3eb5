"""Stock, its dates, offers of goods, and partners."""
