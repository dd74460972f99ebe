"""The words that the pages and the spreadsheets share."""

from collections.abc import Callable, Mapping, Sequence

from games.wall.kinds import KINDS
from services.reports.results import Placing, Result
from services.reports.statement import Line
from storage.hosts.roster import Host
from storage.reports.lives import StoredRound
from storage.wall.history import Entry


class Words:
    def __init__(self, _: Callable[[str], str]) -> None:
        self._ = _
        self.kinds = {name: _(kind.title) for name, kind in KINDS.items()}
        self.sides = {"left": _("Left"), "right": _("Right")}
        self.went = {"credited": _("Credited"), "unallocated": _("Unallocated"), "outside": _("Outside rounds")}
        self.marks = {"out": _("Already out"), "went_out": _("Went out"), "champion": _("Champion")}
        self._flags = {
            "group_count": _("may be several gifts, or one for several hosts"),
            "other_room": _("names another LIVE"),
            "end_without_combo": _("ends a combo that had no id"),
            "combo_id_on_single": _("a single gift with a combo's id"),
            "no_viewer": _("its sender has no id"),
            "no_price": _("had no price, so it counted as 0"),
        }
        self.only = {
            "flagged": _("To be checked"),
            "unowned": _("Unowned"),
            "mismatched": _("Sticker and tap name different hosts"),
            "corrected": _("Corrected"),
        }
        self._nobody = {
            "no_host": _("Slot with no host"),
            "no_pick": _("No sticker picked, no avatar tapped"),
            "slot_changed": _("Slot changed during a combo"),
            "no_stage": _("Nobody was on stage"),
            "out": _("For a host who was out"),
            "outside": _("Meant for no host"),
        }
        self._reasons = {
            "ready": _("no round had started"),
            "paused": _("the round was paused"),
            "finished": _("the round had finished"),
            "sent_earlier": _("sent before the round began collecting"),
            "sticker": _("sticker"),
            "tap": _("avatar tap"),
            "pick": _("remembered pick"),
            "no_pick": _("no sticker picked yet"),
            "slot_changed": _("its slot changed during the combo"),
            "carry": _("favourite from an earlier card"),
            "stage": _("on stage"),
            "no_stage": _("nobody was on stage"),
            "out": _("its slot was out"),
            "not_on_wall": _("for %(name)s, who is not on the wall"),
        }
        self._recovered = {
            "ready": _("recovered after a gap, when no round had started"),
            "finished": _("recovered after a gap, when the round had finished"),
        }
        self._outages = {
            "sign_server": _("Euler Stream, the sign server, was down"),
            "unreadable": _("What TikTok sent could not be read"),
            "stopped": _("Panggung was not running"),
            "ended": _("Disconnected, then connected again"),
        }

    def who(self, line: Line) -> str:
        if not line.who:
            return self._nobody[line.part]
        return line.name or line.who if line.is_guest else line.name_now

    def part(self, part: str) -> str | None:
        return self._nobody.get(part) if part != "outside" else None

    def earners(self, earnings: Mapping[str, int], hosts: Mapping[str, Host]) -> str:
        _ = self._
        if len(earnings) > 1:
            return ", ".join(f"{hosts[id].name} ({diamonds})" for id, diamonds in earnings.items())
        return hosts[next(iter(earnings))].name if earnings else _("Unowned")

    def given_to(self, assigned: Sequence[str] | None, hosts: Mapping[str, Host]) -> str:
        _ = self._
        if assigned is None:
            return _("Back as it was recorded")
        return ", ".join(hosts[id].name for id in assigned) or _("Unowned")

    def slot(self, placing: Placing) -> str:
        _ = self._
        return placing.name or _("Slot %(place)s (no host)") % {"place": placing.place}

    def result(self, round: StoredRound, result: Result) -> str:
        _ = self._
        names = ", ".join(dict.fromkeys(map(self.slot, result.winners)))
        if round.closed_at is None:
            return _("Still open")
        if result.sides is None:
            marked = [f"{self.marks[p.mark]}: {self.slot(p)}" for p in result.placings if p.mark and p.mark != "out"]
            return " · ".join([_("Won by %(name)s") % {"name": names} if names else _("No winner"), *marked])
        if round.winner == "draw":
            return _("Draw")
        return (_("Left wins: %(names)s") if round.winner == "left" else _("Right wins: %(names)s")) % {"names": names}

    def went_of(self, entry: Entry) -> str:
        return self.went["outside" if entry.outside else "unallocated" if entry.slot is None else "credited"]

    def reason(self, entry: Entry) -> str:
        if entry.sent is not None and entry.outside in self._recovered:
            return self._recovered[entry.outside]
        reason = self._reasons[entry.outside or entry.route]
        return reason % {"name": entry.recipient_name or entry.recipient} if "%" in reason else reason

    def flags(self, entry: Entry) -> str:
        return "; ".join(self._flags[flag] for flag in (entry.flags or "").split())

    def outage(self, cause: str) -> str:
        _ = self._
        return self._outages.get(cause) or _("The link to TikTok was lost")

    @property
    def before_tiktoks_share(self) -> str:
        _ = self._
        return _("Diamonds are what viewers spent, before TikTok takes its share.")
