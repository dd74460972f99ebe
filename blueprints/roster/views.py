"""What Daftar Host and Beranda show of the roster."""

from collections.abc import Sequence

from msgspec import Struct

from blueprints.sockets import Fragment
from games.names import look_alike_key
from services.hosts.roster import MAX_HOSTS, Roster, sharing_an_account
from services.hosts.sightings import Sighting, Sightings
from services.live.gift_list import GiftList
from services.show.shows import EditedShow
from storage.hosts.roster import Host

ROSTER_TOPICS = (Roster.topic, Sightings.topic, GiftList.topic)
NAMES_IN_WARNING = 3
MOST_SHOWN = MAX_HOSTS  # The API can add far more.


class Offer(Struct, frozen=True):
    person: Sighting
    likely: Host | None


class Unlinked(Struct, frozen=True):
    names: tuple[str, ...]
    more: int


def matches(host: Host, query: str) -> bool:
    return query.strip().removeprefix("@").casefold() in f"{host.name} {host.handle or ''} {host.team}".casefold()


def fragments(show: EditedShow, query: str = "") -> dict[str, Fragment]:
    hosts = show.roster.hosts
    # A host's place among all, the deleted included, never changes, and is safe in an element's id.
    gifts = show.gift_list.view
    placed = tuple(
        (place, host, None if host.sticker is None else gifts.get(host.sticker))
        for place, host in enumerate(show.roster.view.values())
        if not host.deleted and matches(host, query)
    )
    unlinked = show.sightings.unlinked()
    free = [(look_alike_key(host.name), host) for host in hosts if unlinked and not host.account]
    offers = tuple(Offer(person, _likely(person, free)) for person in unlinked)
    return {
        "hosts": Fragment("roster/_hosts.html", (placed[:MOST_SHOWN], len(placed), bool(query))),
        "shared_account": shared_account_warning(show),
        "offers": Fragment("roster/_offers.html", (offers, bool(hosts))),
    }


def unlinked_warning(show: EditedShow) -> Fragment:
    """For Beranda, during a live."""
    people = show.sightings.unlinked() if show.view.standing.live_on else []
    names = [person.label for person in people if person.missed]
    return Fragment("roster/_warning.html", Unlinked(tuple(names[:NAMES_IN_WARNING]), len(names[NAMES_IN_WARNING:])))


def shared_account_warning(show: EditedShow) -> Fragment:
    """Of the first group. The next shows once that is mended."""
    group = next(iter(sharing_an_account(show.roster.hosts)), [])
    return Fragment("roster/_shared_account.html", tuple(host.name for host in group[:NAMES_IN_WARNING]))


def _likely(person: Sighting, free: Sequence[tuple[str, Host]]) -> Host | None:
    """The one host with no account whose name is this person's, or a word of it: Ayu for “Kak Ayu 🌸”."""
    words = [*person.name.split(), *person.handle.replace(".", " ").replace("_", " ").split()]
    for keys in ({look_alike_key(person.name), look_alike_key(person.handle)}, set(map(look_alike_key, words))):
        if matches := [host for key, host in free if key in keys]:
            return matches[0] if len(matches) == 1 else None
    return None
