"""A member's screen, as fragments. Only `Public` and that member's own `Me` go into them."""

from msgspec import Struct

from blueprints.sockets import Fragment
from games.nametag.deal import Player, Team
from games.nametag.resolve import Choice
from games.nametag.views import Me, Public, RoomPhase
from runtime.clock import Clock


class Tag(Struct, frozen=True):
    secret: Player | None
    first_turn: bool


class ActionBox(Struct, frozen=True):
    """Leaves out the choice and the turn, so that it is not redrawn between a player's two taps."""

    code: str
    shown: bool
    team: Team | None
    out: bool
    targets: tuple[str, ...]


class Chosen(Struct, frozen=True):
    code: str
    round: str
    phase: RoomPhase
    choice: Choice | None


class StartControls(Struct, frozen=True):
    code: str
    phase: RoomPhase | None  # None during a game.
    mine: bool
    creator: str
    players: int
    missing: int


def screen(public: Public, me: Me, clock: Clock) -> dict[str, Fragment]:
    code, board, roster = public.listing.code, public.board, public.roster
    in_turns = roster.running and board.phase != "reveal"
    secret = me.secret if in_turns else None
    targets = tuple(face.name for face in roster.players if secret and face.name != me.name and not face.out_as)
    box = ActionBox(code, in_turns, secret.team if secret else None, in_turns and me.name in public.out, targets)
    between_games = None if roster.running else board.phase
    controls = StartControls(code, between_games, me.creator, roster.creator, len(roster.players), roster.missing)
    return {
        "board": Fragment("nametag/_board.html", board, clock),
        "tag": Fragment("nametag/_tag.html", Tag(secret, in_turns and board.turn == 1)),
        "reveal": Fragment("nametag/_reveal.html", me.secret if board.phase == "reveal" else None),
        "roster": Fragment("nametag/_roster.html", (code, roster, me.creator)),
        "box": Fragment("nametag/_box.html", box),
        "chosen": Fragment("nametag/_chosen.html", Chosen(code, board.round, board.phase, me.choice)),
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
    return "closed" if public.board.phase == "action" else None
