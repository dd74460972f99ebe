"""Beranda's live panels. Each has a view of just what it shows, so a gift does not redraw the rest."""

from msgspec import Struct

from blueprints import rehearsal
from blueprints.blitz.panel import blitz_line
from blueprints.cards import changeovers
from blueprints.cards.listing import CARD_TOPICS, card_list
from blueprints.home.feed import feed
from blueprints.home.link_panels import LINK_TOPICS, link_form, link_state, live_counts
from blueprints.home.readiness import readiness
from blueprints.home.round import round_panels
from blueprints.nametag.owner import rooms_on_beranda
from blueprints.other_games import bot_room_button
from blueprints.parts import part
from blueprints.roster.views import ROSTER_TOPICS, shared_account_warning, unlinked_warning
from blueprints.sockets import Fragment
from runtime.hub import Hub, readers_of
from runtime.loop import HEALTH_TOPIC
from services.data.after_live import Problem
from services.data.backups import Backups
from services.data.watch import DataWatch
from services.live.link import LiveLink
from services.nametag.bot_room import BOT_ROOM_TOPIC
from services.nametag.rooms import LIST_TOPIC
from services.show.moderation import MODERATION_TOPIC
from services.show.shows import ON_AIR_TOPIC, Mark, Shows
from services.siege.blitz import BLITZ_TOPIC
from services.siege.outbox import DISCORD_TOPIC, Outbox
from services.visibility import VISIBILITY_TOPIC
from services.wall.counter import WALL_TOPIC
from services.world import World
from storage.database import Rescue

TOPICS = (
    WALL_TOPIC,
    VISIBILITY_TOPIC,
    MODERATION_TOPIC,
    *LINK_TOPICS,
    HEALTH_TOPIC,
    LIST_TOPIC,
    BOT_ROOM_TOPIC,
    DISCORD_TOPIC,
    BLITZ_TOPIC,
    readers_of(ON_AIR_TOPIC),
    *CARD_TOPICS,
    *ROSTER_TOPICS,
)


class Alerts(Struct, frozen=True):
    mark: Mark | None
    storage: str | None
    link_lost: bool
    unpriced: tuple[int, ...]
    rescue: Rescue | None
    backup_problem: Problem | None


def show_panels() -> dict[str, Fragment]:
    """What the remote shows too."""
    shows, link, world = part(Shows), part(LiveLink).view, part(World)
    show = shows.on_air
    wall = show.view
    unpriced = tuple(id for id in wall.unpriced if id not in show.gift_list.view)
    link_lost = not shows.is_demo and shows.real.lives.is_on and not link.connected
    data = part(DataWatch).rescue, part(Backups).after_live.problem
    return {
        "alerts": Fragment("home/_alerts.html", Alerts(shows.mark, world.loop.trouble, link_lost, unpriced, *data)),
        "unlinked": unlinked_warning(shows.edited),
        "link_state": link_state(),
        "changeovers": changeovers.buttons(),
        "blitz": blitz_line(),
        **round_panels(show, shows.visibility.hidden),
    }


def panels() -> dict[str, Fragment]:
    shows, link = part(Shows), part(LiveLink).view
    ready = readiness(link.connected, shows.edited.view.layout, part(Hub).readers(ON_AIR_TOPIC))
    return {
        **show_panels(),
        **rehearsal.panels(),
        "link_form": link_form(),
        "counts": live_counts(),
        "cards": card_list(),
        "feed": feed(),
        "shared_account": shared_account_warning(shows.edited),
        "discord": Fragment("siege/admin/_alert.html", part(Outbox).view.problem == "gone"),
        "readiness": Fragment("home/_readiness.html", ready),
        "nametag": rooms_on_beranda(),
        "bot_room": bot_room_button(),
    }
