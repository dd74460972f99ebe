"""Puts refusals into words, for a refused command and for a disabled button."""

import math
from datetime import timedelta

from flask import Response
from flask_babel import format_timedelta
from markupsafe import Markup

from blueprints.errors import answer_refused, explain
from blueprints.siege.participants import current_realm
from blueprints.siege.words import REFUSALS
from games.refusal import Refused
from games.siege.views.offers import CommandOffer

_WHEN = "\0when\0"  # No name can hold it.
_UNITS = (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1))


def answer_refusal(refusal: Refused) -> Response:
    if isinstance(until := refusal.details.get("until"), int):
        refusal.details["when"] = in_words(max(1, math.ceil((until - current_realm().world.clock.now()) / 1000)))
    return answer_refused(refusal, REFUSALS)


def in_words(seconds: int) -> str:
    """Such as "in 2 days 19 hours", as static/siege/clock.js words it. Rounded to one unit, it could be a day out."""
    place = next(place for place, (_, length) in enumerate(_UNITS) if seconds >= length)
    words: list[str] = []
    for unit, length in _UNITS[place : place + 2]:
        count, seconds = divmod(seconds, length)
        if count:
            span = timedelta(seconds=count * length)
            words.append(format_timedelta(span, unit, add_direction=not words, threshold=math.inf))
    return " ".join(words)


def why_not(offer: CommandOffer) -> Markup:
    """Fragments are cached, so the wait is left to the browser to count down."""
    details = dict(offer.details)
    sentence = explain(Refused(offer.refusal or "", **details, when=_WHEN), REFUSALS)
    return Markup('<time data-in="{}"></time>').format(details.get("until")).join(sentence.split(_WHEN))
