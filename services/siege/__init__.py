"""Perang on the loop: the real world with its accounts and Discord outbox, and the practice world."""
