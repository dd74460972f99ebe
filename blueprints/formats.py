"""Filters and functions that every template has."""

from datetime import datetime
from functools import lru_cache
from hashlib import sha256
from math import ceil

import regex
import segno
from flask import Flask, url_for
from flask_babel import format_decimal
from jinja2 import pass_context
from markupsafe import Markup

from blueprints.parts import part
from services.live.gift_list import BUILT_IN
from services.reports import calendar
from services.reports.use_cases import Reports
from storage.live.gifts import ListedGift


def install(app: Flask) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.filters.update(number=number, clock=clock, initials=initials, hue=hue, local=local)
    app.jinja_env.filters.update(isolated=isolated)
    app.jinja_env.globals.update(qr_code=qr_code, picture_url=picture_url, sticker_url=sticker_url)


@pass_context  # Or Jinja works out a constant once, in the language of whoever came first.
def number(context: object, value: object) -> str:
    return str(format_decimal(value))


def clock(milliseconds: int) -> str:
    """As static/js/countdown.js writes it."""
    minutes, seconds = divmod(ceil(milliseconds / 1000), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes:02}:{seconds:02}"


def local(moment: int) -> datetime:
    """In the owner's time zone, as the reports are."""
    return calendar.local(moment, part(Reports).zone())


def isolated(name: str) -> Markup:
    """A name among other words, which one written from right to left would otherwise reorder."""
    return Markup("<bdi>{}</bdi>").format(name)


def initials(name: str) -> str:
    words = [word for word in name.split() if regex.match(r"[\p{L}\p{N}]", word)] or name.split()
    return "".join(regex.findall(r"\X", word)[0] for word in words[:2]).upper() or "?"


def hue(name: str) -> int:
    return int.from_bytes(sha256(name.encode()).digest()[:2]) % 360


@lru_cache(64)  # A Name Tag room draws its own at every change.
def qr_code(text: str) -> Markup:
    return Markup(segno.make_qr(text, error="m").svg_inline(omitsize=True, light="#fff", border=3, svgclass="qr"))


def picture_url(name: str) -> str:
    return f"/pictures/{name}"


def sticker_url(gift: ListedGift) -> str:
    if gift.picture:
        return picture_url(gift.picture)
    return url_for("static", filename=f"gifts/{gift.id if gift.id in BUILT_IN else 'unknown'}.svg")
