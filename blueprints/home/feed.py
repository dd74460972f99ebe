"""The latest gifts, with where each went and who earns it."""

from msgspec import Struct

from blueprints.parts import part
from blueprints.sockets import Fragment
from services.show.shows import Shows
from storage.live.gifts import ListedGift
from storage.wall.history import Entry


class FeedLine(Struct, frozen=True):
    entry: Entry
    gift: ListedGift | None
    earners: tuple[str, ...] | None  # Their names, where the gift's slot does not say who they are.
    can_be_corrected: bool


def feed() -> Fragment:
    shows = part(Shows)
    show = shows.on_air
    feed, gifts, hosts = show.view.feed, show.gift_list.view, show.roster.view

    def line(entry: Entry) -> FeedLine:
        is_plain = entry.assigned is None and (entry.earner is None or (entry.host and not entry.outside))
        earners = None if is_plain else tuple(hosts[id].name for id in entry.earnings if id in hosts)
        # A rehearsal's rows are not those of the reports.
        return FeedLine(entry, gifts.get(entry.gift), earners, can_be_corrected=shows.rehearsal is None)

    return Fragment("home/_feed.html", tuple(map(line, feed)))
