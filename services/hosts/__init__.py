"""Daftar Host: the roster, and how people get into it."""
