"""What a host is paid for a day, a diamond and a good period, and which scheme says so."""

from collections.abc import Iterable
from datetime import date
from decimal import Decimal

from msgspec import Struct

from games.refusal import Refused

STUDIO = ""  # In place of a host's id.
MAX_TIERS = 20


class Tier(Struct, frozen=True, order=True):
    diamonds: int
    rupiah: int


class Scheme(Struct, frozen=True):
    host: str
    since: date
    daily: int = 0  # Rupiah a day worked.
    rate: Decimal = Decimal(0)  # Rupiah a diamond.
    percent: Decimal = Decimal(0)
    tiers: tuple[Tier, ...] = ()
    follows_studio: bool = False  # Ends a host's own scheme.

    def tier_reached(self, diamonds: int) -> Tier | None:
        return max((tier for tier in self.tiers if tier.diamonds <= diamonds), default=None)


def check(scheme: Scheme) -> None:
    if len(scheme.tiers) > MAX_TIERS:
        raise Refused("too_many_tiers", most=MAX_TIERS)
    if len({tier.diamonds for tier in scheme.tiers}) < len(scheme.tiers):
        raise Refused("tier_twice")
    if bool(scheme.rate) != bool(scheme.percent):  # The share would be 0, though half of it was filled in.
        raise Refused("half_a_share")


def scheme_on(day: date, host: str, schemes: Iterable[Scheme]) -> Scheme | None:
    """The host's own latest, else the studio's."""
    latest = {scheme.host: scheme for scheme in sorted(schemes, key=lambda s: s.since) if scheme.since <= day}
    own = latest.get(host)
    return own if own and not own.follows_studio else latest.get(STUDIO)
