"""What the owner does in Daftar Host. Called from a request's thread; each method is one commit."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from games.names import clean_name
from games.refusal import Refused
from games.wall.card import Card
from runtime.service import Batch, StoreFailed
from services.hosts.importing.listing import Entry
from services.hosts.importing.plan import plan
from services.hosts.roster import MAX_HOST_NAME, MAX_HOSTS, NO_AVATAR
from services.pictures.fetcher import Download
from services.pictures.reencode import MAX_UPLOAD_BYTES, reencode
from services.show.shows import EditedShow
from storage.hosts.roster import Host


class RosterEditor:
    def __init__(self, show: EditedShow, parse_handle: Callable[[str], str], download: Download) -> None:
        self.show, self.parse_handle, self._download = show, parse_handle, download
        self._roster, self._sightings, self._counter = show.roster, show.sightings, show.counter

    def host(self, id: str) -> Host:
        return _present(self._roster.view.get(id))

    def cards_naming(self, id: str) -> list[Card]:
        return [stored.card for stored in self.show.cards.view.values() if _names(stored.card, id)]

    def add(self, name: str, typed_handle: str) -> Host:
        handle = self._handle(typed_handle)
        name = clean_name(name if name.strip() else handle or "", MAX_HOST_NAME)
        return self.show.loop.call(lambda batch: self._store(batch, self._new(name, handle)))

    def edit(self, id: str, name: str, typed_handle: str) -> Host:
        """An account belongs to the handle that it was linked with, and goes when that does."""
        handle = self._handle(typed_handle)

        def edited(host: Host) -> Host:
            account = host.account if host.handle in (None, handle) else None
            new_name = name if name == host.name else clean_name(name, MAX_HOST_NAME)
            return replace(host, name=new_name, handle=handle, account=account)

        return self._change(id, edited)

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

    def import_hosts(self, entries: Sequence[Entry]) -> int:
        """All of a previewed list or none of it. Returns how many hosts were added or given a handle."""
        try:
            checked = [Entry(e.row, clean_name(e.name, MAX_HOST_NAME), self._handle(e.handle or "")) for e in entries]
        except Refused as refusal:
            raise Refused("list_changed") from refusal
        return self.show.loop.call(partial(self._import, entries=checked))

    def upload_avatar(self, id: str, data: bytes) -> Host:
        if len(data) > MAX_UPLOAD_BYTES:
            raise Refused("file_too_large", most=MAX_UPLOAD_BYTES // 2**20)
        picture = reencode(data, square=True)
        try:
            name = self.show.pictures.put(picture)
        except OSError as error:
            raise StoreFailed("unwritable") from error
        return self._change(id, lambda host: replace(host, avatar=name))

    def take_avatar_from_tiktok(self, id: str) -> Host:
        url = self._sightings.avatar_url(self.host(id))
        if not url:
            raise Refused("no_tiktok_photo")
        try:
            return self.upload_avatar(id, self._download(url))
        except Refused as refusal:
            raise Refused("tiktok_photo_failed") from refusal

    def remove_avatar(self, id: str) -> Host:
        return self._change(id, lambda host: replace(host, avatar=NO_AVATAR))

    def _handle(self, typed: str) -> str | None:
        return self.parse_handle(typed) if typed.strip() else None

    def _change(self, id: str, change: Callable[[Host], Host]) -> Host:
        return self.show.loop.call(lambda batch: self._store(batch, change(_present(self._roster.working.get(id)))))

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
            if other.id != host.id and newly_named and other.name.casefold() == host.name.casefold():
                raise Refused("name_taken", name=other.name)
            if other.id != host.id and host.handle and other.handle == host.handle:
                raise Refused("handle_taken", handle=host.handle, name=other.name)
        return self._keep(batch, host)

    def _keep(self, batch: Batch, host: Host) -> Host:
        if host.handle and not host.account:
            host = replace(host, account=self._sightings.account_of(host.handle))
        self._counter.store_host(batch, host)
        return host

    def _link(self, batch: Batch, account: str, id: str | None) -> Host:
        seen = self._sightings.working.get(account)
        if seen is None:
            raise Refused("not_seen")
        for holder in self._roster.present:
            if holder.account == account:
                raise Refused("account_taken", name=holder.name)
        if id is None:
            host = self._new(seen.label[:MAX_HOST_NAME].rstrip(), None)
        else:
            host = _present(self._roster.working.get(id))
        return self._store(batch, replace(host, account=account, handle=seen.handle or host.handle))

    def _import(self, batch: Batch, entries: Sequence[Entry]) -> int:
        steps, problems = plan(entries, self._roster.present)
        if problems:
            raise Refused("list_changed")
        changes = [step for step in steps if step.action != "keep"]
        for step in changes:
            host = step.host or Host(self._roster.named(step.name).id, step.name)
            self._keep(batch, replace(host, handle=step.handle))
        return len(changes)

    def _delete(self, batch: Batch, id: str) -> None:
        host, wall = _present(self._roster.working.get(id)), self._counter.wall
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


def _present(host: Host | None) -> Host:
    if host is None or host.deleted:
        raise Refused("no_such_host")
    return host


def _names(card: Card, id: str) -> bool:
    return any(slot.host == id for slot in card.slots)
