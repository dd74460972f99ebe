"""A card as the editor previews it: live if it is on air, else with sample votes, so that its frame can be seen."""

from msgspec.structs import replace

from blueprints.overlay.scene import Scene, Scores, Set, on_air, scene_of, set_of
from games.wall import pk
from games.wall.card import Card, Side, Slot
from games.wall.pk import Duel, Supporter
from games.wall.standing import Countdown, Score, Standing
from services.show.shows import Shows
from services.wall.views import layout_of
from storage.hosts.roster import Host

# A style is chosen before there are any slots to show it on.
_SAMPLE_SLOTS = tuple(Slot(name, gift, name) for name, gift in (("Ayu", 5655), ("Bima", 5879), ("Citra", 5827)))
_SAMPLE_HOSTS = {slot.id: Host(slot.id, slot.id) for slot in _SAMPLE_SLOTS}
_FIRST_PAGE = (1280, 2450, 860, 1735, 540, 990, 315, 1120)
_SUPPORTERS: dict[Side, tuple[str, ...]] = {"left": ("Rani", "Dimas", "Sekar"), "right": ("Bayu", "Intan", "Yoga")}


def preview_of(shows: Shows, card_id: str) -> Scene:
    show, live = shows.edited, on_air(shows)
    stored = show.cards.view.get(card_id)
    if stored is None:
        return Scene(Set(), Scores((), None, None, None), Countdown("ready", None, None))
    card, shown = stored.card, live.set.card
    if not card.slots:
        card = replace(card, slots=_SAMPLE_SLOTS)
        layout = layout_of(card, _SAMPLE_HOSTS, show.gift_list.view)
        return scene_of(set_of(layout, "sample"), _sample_standing(card), None)
    # A finished PK keeps its saved line-up on air, but the editor must show the one being made.
    if shown and shown.id == card_id and not (live.set.result and shown.slots != card.slots):
        return live
    standing = _sample_standing(card)
    layout = layout_of(card, show.roster.view, show.gift_list.view)
    return scene_of(set_of(layout, "sample"), standing, _sample_duel(card, standing) if card.kind == "pk" else None)


def _sample_standing(card: Card) -> Standing:
    votes = {slot.id: _FIRST_PAGE[index % 8] // (1 + index // 8 * 2) for index, slot in enumerate(card.slots)}
    ranking = tuple(sorted(votes, key=lambda id: -votes[id]))
    return Standing(
        card=card,
        countdown=Countdown("ready", None, card.duration * 1000 if card.mode == "timed" else None),
        scores=tuple(Score(id, count, False, 0) for id, count in votes.items()),
        ranking=ranking,
        leader=next(iter(ranking), None),
        winner=None,
        unallocated=0,
        rounds=0,
        live_on=False,
        received=0,
        outside=0,
        credited=(),
    )


def _sample_duel(card: Card, standing: Standing) -> Duel:
    supporters = {
        side: tuple(Supporter(name, votes) for name, votes in zip(names, (150, 99, 30), strict=True))
        for side, names in _SUPPORTERS.items()
    }
    return pk.in_the_clear(card, standing.votes, supporters)
