"""A member's screen, as fragments. Only `Public` and that member's own `Me` go into them."""

from msgspec import Struct

from blueprints.sockets import Fragment
from games.nametag.deal import Player, Team
from games.nametag.resolve import Choice
from games.nametag.views import Me, Public, Stage
from runtime.clock import Clock


class Tag(Struct, frozen=True):
    secret: Player | None
    stage: Stage
    first_turn: bool


class ActionBox(Struct, frozen=True):
    """Without the choice, so that nothing redraws the box between a player's two taps."""

    code: str
    round: str
    stage: Stage
    team: Team | None
    out: bool
    targets: tuple[str, ...]


class Chosen(Struct, frozen=True):
    code: str
    round: str
    stage: Stage
    choice: Choice | None


class Controls(Struct, frozen=True):
    code: str
    stage: Stage
    mine: bool
    creator: str
    players: int
    missing: int


def screen(public: Public, me: Me, clock: Clock) -> dict[str, Fragment]:
    code, board, roster = public.listing.code, public.board, public.roster
    secret = me.secret if roster.running else None
    targets = tuple(face.name for face in roster.players if secret and face.name != me.name and not face.out_as)
    box = ActionBox(code, board.round, board.stage, secret.team if secret else None, me.name in public.out, targets)
    controls = Controls(code, board.stage, me.creator, roster.creator, len(roster.players), roster.missing)
    return {
        "board": Fragment("nametag/_board.html", board, clock),
        "tag": Fragment("nametag/_tag.html", Tag(secret, board.stage, board.turn == 1)),
        "reveal": Fragment("nametag/_reveal.html", secret if board.stage == "reveal" else None),
        "roster": Fragment("nametag/_roster.html", (code, roster, me.creator)),
        "box": Fragment("nametag/_box.html", box),
        "chosen": Fragment("nametag/_chosen.html", Chosen(code, board.round, board.stage, me.choice)),
        "ending": Fragment("nametag/_ending.html", (public.ending, me.secret if public.ending else None)),
        "controls": Fragment("nametag/_controls.html", controls),
        "listed": Fragment("nametag/_listed.html", (code, public.listing.listed, me.creator)),
        "send": Fragment("nametag/_send.html", _why_silent(public, me)),
    }


def _why_silent(public: Public, me: Me) -> str | None:
    if me.muted:
        return "muted"
    if public.roster.running and me.secret is None:
        return "watching"
    return "closed" if public.board.stage == "action" else None
