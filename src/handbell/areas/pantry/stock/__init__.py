"""What is on the shelves: the ledger, and the doors onto it."""
