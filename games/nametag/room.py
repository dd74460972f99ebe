"""A room's state: who is in it, its latest game and its log."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from games.nametag.calls import Call
from games.nametag.deal import MAX_PLAYERS
from games.nametag.game import Game
from games.nametag.resolve import ActionLine
from games.refusal import Refused

LOG_LENGTH = 200
NoticeKind = Literal["joined", "left", "kicked", "creator", "muted", "unmuted", "dealt", "turn", "red", "blue", "draw"]


class Chat(Struct, frozen=True, tag="chat"):
    author: str
    text: str


class Notice(Struct, frozen=True, omit_defaults=True, tag="notice"):
    kind: NoticeKind
    name: str = ""
    turn: int = 0


Event = Chat | Call | ActionLine | Notice


class LogEntry(Struct, frozen=True):
    number: int
    event: Event
    by_bot: bool = False

    @property
    def form(self) -> str:
        """`chat`, `call`, `line` or `notice`."""
        return str(self.event.__struct_config__.tag)


def entries_after(log: Sequence[LogEntry], number: int) -> Sequence[LogEntry]:
    return log[max(0, number + 1 - log[0].number) :] if log else log


class Member(Struct):
    id: str  # From the player's cookie. Never shown: pages know members by name.
    name: str
    bot: bool = False
    dealt: bool = False  # Has a seat in the latest game.
    left: bool = False  # Left a running game. The seat stays, idle, until it ends.
    away_since: int | None = None
    chat_debt_until: int = 0


class Room(Struct):
    code: str
    title: str
    listed: bool
    creator: str
    members: list[Member] = []  # In order of arrival.
    kicked: list[str] = []
    muted: list[str] = []
    game: Game | None = None
    games_dealt: int = 0
    bot_moments: dict[str, int] = {}
    log: list[LogEntry] = []
    scripted: bool = False  # No chat limits, nobody away, no expiry.
    last_names: dict[str, str] = {}  # Of those who went while kicked or muted, by id.
    kicked_by_owner: list[str] = []

    @property
    def running(self) -> bool:
        return self.game is not None and self.game.phase != "over"

    def find(self, member_id: str | None) -> Member | None:
        return next((member for member in self.members if member.id == member_id and not member.left), None)

    def member(self, member_id: str) -> Member:
        member = self.find(member_id)
        if member is None:
            raise Refused("not_in_room")
        return member

    def named(self, name: str) -> Member:
        for member in self.members:
            if member.name == name and not member.left:
                return member
        raise Refused("unknown_player")

    def people(self) -> list[Member]:
        return [member for member in self.members if not member.bot and not member.left]

    def seated(self) -> list[Member]:
        """Those who play now, or will in the next game. The rest watch."""
        if self.running:
            return [member for member in self.members if member.dealt]
        return self.members[:MAX_PLAYERS]

    def record(self, event: Event, by_bot: bool = False) -> None:
        self.log.append(LogEntry(self.log[-1].number + 1 if self.log else 1, event, by_bot))
        del self.log[:-LOG_LENGTH]
