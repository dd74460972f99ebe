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
    is_hidden: bool  # Its giver, from the overlays.


def feed(for_owner: bool = True) -> Fragment:
    shows = part(Shows)
    show = shows.on_air
    feed, gifts, hosts = show.view.feed, show.gift_list.view, show.roster.view

    def line(entry: Entry) -> FeedLine:
        is_plain = entry.assigned is None and (entry.earner is None or (entry.host and not entry.outside))
        earners = None if is_plain else tuple(hosts[id].name for id in entry.earnings if id in hosts)
        # A rehearsal's rows are not those of the reports.
        can_be_corrected = for_owner and shows.rehearsal is None
        is_hidden = shows.edited.moderation.view.hides(entry.viewer)
        return FeedLine(entry, gifts.get(entry.gift), earners, can_be_corrected, is_hidden)

    return Fragment("home/_feed.html", tuple(map(line, feed)))
