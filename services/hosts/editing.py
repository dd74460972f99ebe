"""What the owner does in Daftar Host. Called from a request's thread; each method is one commit."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from games.names import clean_name, clean_within
from games.refusal import Refused
from games.wall.card import Card
from runtime.service import Batch, StoreFailed
from services.hosts.importing.listing import Line
from services.hosts.importing.plan import Verdict, plan
from services.hosts.roster import MAX_HOST_NAME, MAX_HOSTS, MAX_TEAM_NAME, NO_AVATAR, name_key, unless_deleted
from services.pictures.fetcher import Download
from services.pictures.reencode import MAX_UPLOAD_BYTES, reencode
from services.show.shows import EditedShow
from storage.hosts.roster import Host


class RosterEditor:
    def __init__(self, show: EditedShow, parse_handle: Callable[[str], str], download: Download) -> None:
        self.show, self.parse_handle, self._download = show, parse_handle, download
        self._roster, self._sightings, self._counter = show.roster, show.sightings, show.counter

    def host(self, id: str) -> Host:
        return unless_deleted(self._roster.view.get(id))

    def cards_naming(self, id: str) -> list[Card]:
        return [stored.card for stored in self.show.cards.view.values() if _names(stored.card, id)]

    def add(self, name: str, typed_handle: str) -> Host:
        handle = self._handle(typed_handle)
        name = clean_name(name if name.strip() else handle or "", MAX_HOST_NAME)
        return self.show.loop.call(lambda batch: self._store(batch, self._new(name, handle)))

    def edit(self, id: str, name: str, typed_handle: str, typed_team: str, sticker: int | None) -> Host:
        """An account belongs to the handle that it was linked with, and goes when that does."""
        handle, team = self._handle(typed_handle), clean_within(typed_team, MAX_TEAM_NAME, "team_too_long")

        def edited(host: Host) -> Host:
            account = host.account if host.handle in (None, handle) else None
            new_name = name if name == host.name else clean_name(name, MAX_HOST_NAME)
            if sticker not in (None, host.sticker) and sticker not in self.show.gift_list.working:
                raise Refused("stale_form")
            return replace(host, name=new_name, handle=handle, account=account, team=team, sticker=sticker)

        return self._change(id, edited)

    def set_here(self, id: str, here: bool) -> None:
        self._change(id, lambda host: replace(host, away=not here))

    def set_team_here(self, team: str | None) -> None:
        """That team is here tonight and all others are away. With no team, everyone is here."""

        def mark(batch: Batch) -> None:
            if team is not None and all(host.team != team for host in self._roster.present):
                raise Refused("stale_form")
            for host in self._roster.present:
                self._counter.store_host(batch, replace(host, away=team not in (None, host.team)))

        self.show.loop.call(mark)

    def link(self, account: str, id: str | None) -> Host:
        """Give someone seen in the live to this host, or with no id to a new one."""
        return self.show.loop.call(partial(self._link, account=account, id=id))

    def unlink(self, id: str) -> Host:
        """The handle goes too, or it would link them again at once."""
        return self._change(id, lambda host: replace(host, handle=None, account=None))

    def ignore(self, account: str) -> None:
        self.show.loop.call(lambda batch: self._sightings.ignore(account))

    def delete(self, id: str) -> None:
        self.show.loop.call(partial(self._delete, id=id))

    def preview_import(self, lines: Sequence[Line]) -> list[Verdict]:
        return plan(lines, self._roster.hosts, self.show.gift_list.view, self.parse_handle)

    def import_hosts(self, lines: Sequence[Line]) -> int:
        """All of the ticked lines or none. Returns how many hosts were added or changed."""
        return self.show.loop.call(partial(self._import, lines=lines))

    def upload_avatar(self, id: str, data: bytes, of_account: str | None = None) -> Host:
        if len(data) > MAX_UPLOAD_BYTES:
            raise Refused("file_too_large", most=MAX_UPLOAD_BYTES // 2**20)
        picture = reencode(data, square=True)
        try:
            name = self.show.pictures.put(picture)
        except OSError as error:
            raise StoreFailed("unwritable") from error
        return self._change(id, lambda host: replace(host, avatar=name, avatar_account=of_account))

    def take_avatar_from_tiktok(self, id: str) -> Host:
        host = self.host(id)
        url = self._sightings.avatar_url(host)
        if not url:
            raise Refused("no_tiktok_photo")
        try:
            return self.upload_avatar(id, self._download(url), host.account)
        except Refused as refusal:
            raise Refused("tiktok_photo_failed") from refusal

    def remove_avatar(self, id: str) -> Host:
        return self._change(id, lambda host: replace(host, avatar=NO_AVATAR, avatar_account=None))

    def _handle(self, typed: str) -> str | None:
        return self.parse_handle(typed) if typed.strip() else None

    def _change(self, id: str, change: Callable[[Host], Host]) -> Host:
        return self.show.loop.call(lambda batch: self._store(batch, change(self._working(id))))

    def _working(self, id: str) -> Host:
        return unless_deleted(self._roster.working.get(id))

    def _new(self, name: str, handle: str | None) -> Host:
        host = self._roster.named(name)
        if host.id in self._roster.working and not host.deleted:
            raise Refused("name_taken", name=host.name)
        if len(self._roster.present) >= MAX_HOSTS:
            raise Refused("too_many_hosts", most=MAX_HOSTS)
        return Host(host.id, name, handle)

    def _store(self, batch: Batch, host: Host) -> Host:
        before = self._roster.working.get(host.id)
        # The API may have made twins already. They stay editable.
        newly_named = before is None or before.deleted or before.name != host.name
        for other in self._roster.present:
            if other.id != host.id and newly_named and name_key(other.name) == name_key(host.name):
                raise Refused("name_taken", name=other.name)
            if other.id != host.id and host.handle and other.handle == host.handle:
                raise Refused("handle_taken", handle=host.handle, name=other.name)
        return self._keep(batch, host)

    def _keep(self, batch: Batch, host: Host) -> Host:
        if host.handle and not host.account:
            host = replace(host, account=self._sightings.account_of(host.handle))
        if host.avatar_account not in (None, host.account):  # The photo of an account that is no longer theirs.
            host = replace(host, avatar=None, avatar_account=None)
        host = replace(host, team=self._spelling_in_use(host))
        self._counter.store_host(batch, host)
        return host

    def _spelling_in_use(self, host: Host) -> str:
        """“pagi” joins the team “Pagi”."""
        others = (other.team for other in self._roster.present if other.team and other.id != host.id)
        return next((team for team in others if name_key(team) == name_key(host.team)), host.team) if host.team else ""

    def _link(self, batch: Batch, account: str, id: str | None) -> Host:
        seen = self._sightings.working.get(account)
        if seen is None:
            raise Refused("not_seen")
        for holder in self._roster.present:
            if holder.account == account:
                raise Refused("account_taken", name=holder.name)
        host = self._new(seen.label[:MAX_HOST_NAME].rstrip(), None) if id is None else self._working(id)
        return self._store(batch, replace(host, account=account, handle=seen.handle or host.handle))

    def _import(self, batch: Batch, lines: Sequence[Line]) -> int:
        verdicts = plan(lines, self._roster.present, self.show.gift_list.working, self.parse_handle)
        if rows := [str(verdict.line.row) for verdict in verdicts if verdict.problem]:
            raise Refused("rows_to_correct", rows=", ".join(rows[:10]))
        changes = [verdict.host for verdict in verdicts if verdict.host and verdict.action in ("add", "update")]
        for host in changes:
            self._keep(batch, host if host.id else replace(host, id=self._roster.named(host.name).id))
        return len(changes)

    def _delete(self, batch: Batch, id: str) -> None:
        host, wall = self._working(id), self._counter.wall
        on_air = wall.card
        if on_air and wall.round.is_open and _names(on_air, id):
            raise Refused("host_on_air", name=host.name)  # Their slot would go on collecting, for nobody.
        for stored in list(self.show.cards.working.values()):
            if _names(card := stored.card, id):
                slots = tuple(replace(s, host=None, account=None) if s.host == id else s for s in card.slots)
                if on_air and card.id == on_air.id:
                    self._counter.put_on_air(batch, replace(card, slots=slots))
                else:
                    self.show.cards.store(batch, replace(stored, card=replace(card, slots=slots)))
        self._counter.store_host(batch, Host(id, host.name, deleted=True))


def _names(card: Card, id: str) -> bool:
    return any(slot.host == id for slot in card.slots)
