"""Perang Kilat as the owner sees it: its line on Beranda and the remote, and its state in the API."""

from msgspec import Struct

from blueprints.parts import part
from blueprints.sockets import Fragment
from games.siege.blitz.view import Phase
from games.siege.state import SIDES, Side
from services.show.shows import Shows
from services.siege.blitz import BlitzGame, Setup
from storage.hosts.roster import Host


class SideLine(Struct, frozen=True):
    host: str | None
    points: int = 0
    kills: int = 0
    enlisted: int = 0


class BlitzLine(Struct, frozen=True):
    state: str  # off, running, paused or finished
    attack: SideLine
    defence: SideLine
    phase: Phase | None = None
    session: int | None = None
    remaining: int | None = None  # Seconds.
    banner: Side | None = None
    winner: Side | None = None
    cut_short: bool = False


def hosts_of(setup: Setup) -> tuple[Host | None, Host | None]:
    roster = part(Shows).edited.roster.view
    attack, defence = (roster.get(setup.host_of(side) or "") for side in SIDES)
    return attack, defence


def saved_setup() -> Setup:
    """Without any host who has since been deleted."""
    setup = part(Shows).edited.game(BlitzGame).view.setup
    attack, defence = (host.id if host and not host.deleted else None for host in hosts_of(setup))
    return Setup(attack, defence, setup.times, setup.fills_frame)


def blitz_state() -> BlitzLine:
    status = part(Shows).on_air.game(BlitzGame).view
    siege = status.siege
    names = [host.name if host else None for host in hosts_of(status.began_with if siege else saved_setup())]
    if siege is None:
        return BlitzLine("off", SideLine(names[0]), SideLine(names[1]), cut_short=status.was_cut_short)
    attack, defence = (
        SideLine(name, army.points, army.kills, army.enlisted)
        for name, army in zip(names, (siege.attack, siege.defence), strict=True)
    )
    state = "finished" if siege.winner else "paused" if status.is_paused else "running"
    return BlitzLine(
        state, attack, defence, siege.phase, siege.session, siege.remaining // 1000, siege.holder, siege.winner
    )


def blitz_line() -> Fragment:
    return Fragment("blitz/_line.html", blitz_state())
