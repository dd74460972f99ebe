"""What may be seen of a room. Each view names what it shows, so anything added to the state stays secret."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from games.nametag.deal import Player, Team, missing_players
from games.nametag.game import Game, Phase, Result
from games.nametag.membership import ban_key
from games.nametag.play import current_round
from games.nametag.resolve import ActionLine, Choice
from games.nametag.room import LogEntry, Member, Room

RoomPhase = Literal["lobby"] | Phase


class RoomListing(Struct, frozen=True):
    code: str
    title: str
    listed: bool
    players: int
    watchers: int
    running: bool


class Face(Struct, frozen=True):
    name: str
    bot: bool
    creator: bool
    away: bool
    left: bool
    muted: bool
    out_as: Team | None


class Ban(Struct, frozen=True):
    key: str
    name: str  # Empty for a ban that was stored without one.
    by_owner: bool


class RoomRoster(Struct, frozen=True):
    running: bool
    players: tuple[Face, ...]
    watchers: tuple[Face, ...]
    bans: tuple[Ban, ...]

    @property
    def missing(self) -> int:
        return missing_players(len(self.players))

    @property
    def creator(self) -> str:
        return next((face.name for face in self.players + self.watchers if face.creator), "")


class Board(Struct, frozen=True):
    phase: RoomPhase = "lobby"
    round: str = ""
    turn: int = 0
    quiet: int = 0
    red: int = 0
    blue: int = 0
    ends_at: int | None = None


class Ending(Struct, frozen=True):
    result: Result
    players: tuple[Player, ...]
    out: tuple[str, ...]


class Public(Struct, frozen=True):
    """All that a watcher or the overlay knows."""

    listing: RoomListing
    roster: RoomRoster
    board: Board
    lines: tuple[ActionLine, ...]
    out: tuple[str, ...]
    ending: Ending | None
    log: tuple[LogEntry, ...]


class Me(Struct, frozen=True):
    """What one member knows beyond `Public`."""

    name: str
    creator: bool
    muted: bool
    secret: Player | None
    choice: Choice | None


class RoomView(Struct, frozen=True):
    public: Public
    members: Mapping[str, Me]
    kicked: frozenset[str]
    kept_seats: Mapping[str, str]  # The names of those who walked out of the running game, by id.


def view_of(room: Room) -> RoomView:
    members = {member.id: _me(room, member) for member in room.people()}
    kept_seats = {member.id: member.name for member in room.members if member.left and member.id not in room.kicked}
    return RoomView(_public(room), members, frozenset(room.kicked), kept_seats)


def _public(room: Room) -> Public:
    game, seats = room.game, len(room.seated())
    # Members are in order of arrival, so the seated ones come first.
    faces = tuple(_face(room, member) for member in room.members)
    bans = tuple(Ban(ban_key(one), room.last_names.get(one, ""), one in room.kicked_by_owner) for one in room.kicked)
    return Public(
        listing=RoomListing(room.code, room.title, room.listed, seats, len(faces) - seats, room.running),
        roster=RoomRoster(room.running, faces[:seats], faces[seats:], bans),
        board=_board(room, game) if game else Board(),
        lines=_lines(room, game) if game else (),
        out=tuple(game.out) if game else (),
        ending=Ending(game.result, tuple(game.players), tuple(game.out)) if game and game.result else None,
        log=tuple(room.log),
    )


def _lines(room: Room, game: Game) -> tuple[ActionLine, ...]:
    """They stay on air between games, so they name nobody who has left or been removed since."""
    here = {"", *(member.name for member in room.members if member.dealt)}
    return tuple(line for line in game.shown if here.issuperset((line.actor, line.target, *line.others)))


def _board(room: Room, game: Game) -> Board:
    ends_at = game.due if game.phase in ("reveal", "talk") else None
    return Board(game.phase, current_round(room), game.turn, game.quiet, game.alive("red"), game.alive("blue"), ends_at)


def _face(room: Room, member: Member) -> Face:
    game = room.game if room.running else None
    return Face(
        name=member.name,
        bot=member.bot,
        creator=member.id == room.creator,
        away=member.left or member.away_since is not None,
        left=member.left,
        muted=member.id in room.muted,
        out_as=game.player(member.name).team if game and member.name in game.out else None,
    )


def _me(room: Room, member: Member) -> Me:
    game = room.game if member.dealt else None
    return Me(
        name=member.name,
        creator=member.id == room.creator,
        muted=member.id in room.muted,
        secret=game.player(member.name) if game else None,
        choice=game.choices.get(member.name) if game else None,
    )
