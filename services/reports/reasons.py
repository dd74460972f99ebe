"""The reason that goes with a correction, an adjustment or an unlocking."""

from games.refusal import Refused

MAX_REASON = 120


def checked_reason(typed: str) -> str:
    reason = " ".join(typed.split())
    if not reason:
        raise Refused("no_reason")
    if len(reason) > MAX_REASON:
        raise Refused("reason_too_long", most=MAX_REASON)
    return reason
