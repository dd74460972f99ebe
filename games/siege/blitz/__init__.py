"""Perang Kilat: one short siege under Perang's own rules, whose soldiers are the viewers of a live."""
