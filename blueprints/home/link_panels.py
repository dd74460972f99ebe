"""The panels about the TikTok link: its state, its buttons and the audience's counts."""

from msgspec import Struct

from blueprints.parts import part
from blueprints.sockets import Fragment
from services.live.counts import COUNTS_TOPIC
from services.live.events import LinkStatus
from services.live.link import LINK_TOPIC, LiveLink
from services.live.lives import LIVE_TOPIC
from services.show.shows import Shows

LINK_TOPICS = (LINK_TOPIC, LIVE_TOPIC, COUNTS_TOPIC)


class LinkState(Struct, frozen=True):
    status: LinkStatus
    handle: str | None
    can_retry: bool
    votes_at_stake: bool


class LinkForm(Struct, frozen=True):
    handle: str | None
    following: bool
    votes_at_stake: bool


def link_state() -> Fragment:
    link = part(LiveLink).view
    view = LinkState(link.status, link.handle, link.can_retry, _next_live_clears_votes())
    return Fragment("home/_link_state.html", view, part(Shows).real.clock)


def link_form() -> Fragment:
    link = part(LiveLink).view
    view = LinkForm(link.handle, link.status.connection != "off", _next_live_clears_votes())
    return Fragment("home/_link_form.html", view)


def live_counts() -> Fragment:
    show = part(Shows).on_air
    return Fragment("home/_counts.html", show.counts.view if show.lives.is_on else None)


def _next_live_clears_votes() -> bool:
    """A live's beginning makes a finished round fresh."""
    shows = part(Shows)
    standing = shows.real.view.standing
    is_final = not shows.is_demo and not shows.real.lives.is_on and standing.state == "finished"
    return is_final and any(score.votes for score in standing.scores)
