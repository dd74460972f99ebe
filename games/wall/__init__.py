"""Dinding Hadiah, and the PK and Arena cards that share its counting."""
