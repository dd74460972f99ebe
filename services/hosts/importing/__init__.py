"""Bringing hosts in from a CSV file, a workbook or a pasted list."""
