"""Keeping the data safe: backups, a watch on the data folder, held events, and the ways on from damage."""
