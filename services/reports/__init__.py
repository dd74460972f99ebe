"""Laporan. Every report is read from one snapshot of the store, outside the loop."""
