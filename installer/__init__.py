"""Builds the Windows package, and tries it under Wine. See docs/windows.md."""
