"""Puts refusals into words, for a refused command and for a disabled button."""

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


def answer_refusal(refusal: Refused) -> Response:
    if isinstance(until := refusal.details.get("until"), int):
        wait = timedelta(milliseconds=max(1000, until - current_realm().world.clock.now()))
        refusal.details["when"] = format_timedelta(wait, add_direction=True, threshold=1.5)
    return answer_refused(refusal, REFUSALS)


def why_not(offer: CommandOffer) -> Markup:
    """Fragments are cached, so the wait is left to the browser to count down."""
    details = dict(offer.details)
    sentence = explain(Refused(offer.refusal or "", **details, when=_WHEN), REFUSALS)
    return Markup('<time data-in="{}"></time>').format(details.get("until")).join(sentence.split(_WHEN))
