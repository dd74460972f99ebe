"""Perang: towns, nations and weekend sieges on a shared map. `commands` and `timeline` are the ways in."""
