"""Breaks a running Panggung on purpose, and checks its ledger against what was sent. For Linux and macOS."""
