"""What the reports read: the ledger, and running totals of it."""
