"""Turns what people type or paste into a bare TikTok handle."""

import re
import unicodedata
from urllib.parse import unquote

from games.refusal import Refused

MAX_TEXT = 2048

_HANDLE = re.compile(r"[a-z0-9_.]{1,32}")
# Searched for, not matched: the app's Share button puts a sentence around the link.
_PROFILE_URL = re.compile(r"(?<![\w.-])(?:[a-z]+\.)?tiktok\.com/@([^/?#\s]*)")
_SHORT_URL = re.compile(r"(?<![\w.-])(?:v[tm]\.tiktok\.com|(?:www\.)?tiktok\.com/t)/\w")
_BARE = re.compile(r"@?\s*([^/?#\s]*)(?:/live)?/?")


def parse_handle(text: str) -> str:
    """The handle in lower case. Refuses `short_link` for a share link that hides it, else `bad_handle`."""
    if len(text) > MAX_TEXT:
        raise Refused("bad_handle")
    text = _visible(unquote(text)).strip().strip("\"'“”‘’<>").lower()
    found = _PROFILE_URL.search(text) or _BARE.fullmatch(text)
    if found and _HANDLE.fullmatch(found[1]) and found[1].strip(".") and not found[1].endswith("tiktok.com"):
        return found[1]
    raise Refused("short_link" if _SHORT_URL.search(text) else "bad_handle")


def _visible(text: str) -> str:
    """Without the direction marks and zero-width characters that chat apps add, and with full-width forms folded."""
    return "".join(char for char in unicodedata.normalize("NFKC", text) if unicodedata.category(char) != "Cf")
