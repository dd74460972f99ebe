"""Names as TikTok sends them, made safe to show."""

from functools import lru_cache

from games.names import clean_text

_clean = lru_cache(4096)(clean_text)  # A combo repeats its sender's name with every tap.


def clean_viewer_name(raw: str) -> str:
    """Empty if nothing of it shows, and then the handle or the id stands for the viewer."""
    return raw.strip() if raw.isascii() and raw.isprintable() else _clean(raw)
