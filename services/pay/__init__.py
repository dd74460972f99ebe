"""Gaji: from what hosts earned to what they are paid."""
