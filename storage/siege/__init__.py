"""Perang's tables and queries."""
