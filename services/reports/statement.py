"""Where a set of diamonds went: received = credited + unallocated + outside rounds."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from storage.hosts.roster import Host
from storage.reports.earnings import Unowned
from storage.reports.sums import Share, Split
from storage.reports.totals import Part

OF_GUESTS = ("not_on_wall", "outside_guest")  # Their `who` is an account.


class Line(Struct, frozen=True):
    part: Part
    who: str
    name: str  # At the time.
    diamonds: int
    gifts: int
    host: Host | None  # As the roster has them now. For someone who was not on the wall, the host linked since.

    @property
    def is_guest(self) -> bool:
        return self.part in OF_GUESTS

    @property
    def name_now(self) -> str:
        return self.host.name if self.host else self.name


class Statement(Struct, frozen=True):
    """Each list has the most diamonds first."""

    credited: list[Line]
    unallocated: list[Line]
    outside: list[Line]

    @property
    def split(self) -> Split:
        return Split(*(sum(line.diamonds for line in of) for of in (self.credited, self.unallocated, self.outside)))

    @property
    def hosts(self) -> dict[str, int]:
        return {line.who: line.diamonds for line in self.credited if line.part == "host"}


class Earnings(Struct, frozen=True):
    """Who is paid for a set of diamonds: received = earned + unowned. The most diamonds come first."""

    hosts: dict[str, int]
    unowned_by_account: list[tuple[Unowned, Host | None]]  # With the host who has that account now.

    @property
    def earned(self) -> int:
        return sum(self.hosts.values())

    @property
    def unowned(self) -> int:
        return sum(taps.diamonds for taps, _ in self.unowned_by_account)


def statement_of(shares: Iterable[Share], roster: Sequence[Host]) -> Statement:
    by_id = {host.id: host for host in roster}
    by_account = {host.account: host for host in roster if host.account and not host.deleted}
    statement = Statement([], [], [])
    lists = {
        "host": statement.credited,
        "no_host": statement.credited,
        "outside": statement.outside,
        "outside_guest": statement.outside,
    }
    for share in sorted(shares, key=lambda share: not share.who):  # What is nobody's comes last.
        host = (by_account if share.part in OF_GUESTS else by_id).get(share.who)
        line = Line(share.part, share.who, share.name if share.who else "", share.diamonds, share.gifts, host)
        lists.get(share.part, statement.unallocated).append(line)
    return statement
