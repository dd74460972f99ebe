"""Beranda's live panels. Each has a view of just what it shows, so a gift does not redraw the rest."""

from msgspec import Struct

from blueprints.parts import part
from blueprints.sockets import Fragment
from games.wall.card import Card
from games.wall.state import State
from runtime.loop import HEALTH_TOPIC
from services.wall.counter import WALL_TOPIC
from services.wall.inbound import LinkStatus
from services.wall.live import LINK_TOPIC, LiveLink
from services.wall.stage import Mark, Stage
from services.world import World

TOPICS = (WALL_TOPIC, LINK_TOPIC, HEALTH_TOPIC)


class Alerts(Struct, frozen=True):
    mark: Mark | None
    storage: str | None
    link_lost: bool
    unpriced: tuple[int, ...]


class LinkForm(Struct, frozen=True):
    handle: str | None
    following: bool
    live_on: bool


class LinkState(Struct, frozen=True):
    status: LinkStatus
    handle: str | None


class Controls(Struct, frozen=True):
    card: Card | None
    state: State
    rounds: int


def panels() -> dict[str, Fragment]:
    stage, link, world = part(Stage), part(LiveLink).view, part(World)
    studio = stage.on_air
    wall, real = studio.view, stage.real.view
    standing, connection = wall.standing, link.status.connection
    link_lost = real.standing.live_on and connection != "connected" and stage.mark != "demo"
    gifts = studio.gift_list.view
    return {
        "alerts": Fragment("home/_alerts.html", Alerts(stage.mark, world.loop.trouble, link_lost, wall.unpriced)),
        "link_state": Fragment("home/_link_state.html", LinkState(link.status, link.handle), world.clock),
        "link_form": Fragment(
            "home/_link_form.html", LinkForm(link.handle, connection != "off", real.standing.live_on)
        ),
        "controls": Fragment("home/_controls.html", Controls(standing.card, standing.state, standing.rounds)),
        "countdown": Fragment("home/_countdown.html", standing.countdown, studio.clock),
        "votes": Fragment("home/_votes.html", (wall.layout, standing)),
        "feed": Fragment("home/_feed.html", tuple((entry, gifts.get(entry.gift)) for entry in wall.feed)),
    }
