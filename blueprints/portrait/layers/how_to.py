"""The card's line on how to vote."""

from flask_babel import lazy_gettext as _l

from blueprints.parts import part
from blueprints.portrait.layers.layer import Layer
from games.wall.card import Card
from games.wall.kinds import KINDS
from services.show.places import Place
from services.show.shows import Shows


class HowToLayer(Layer):
    name = "how_to"
    title = _l("How to vote")
    about = _l("One line, shown if the card has it switched on.")
    size = 740, 40
    place, place_by_rail = Place(170, 586), Place(316, 244)

    def view(self) -> str | None:
        card = part(Shows).on_air.audience.view.board.card
        return KINDS[card.kind].how_to_vote(card) if card and card.how_to and card.slots else None

    def sample_view(self) -> str:
        card = Card("", "")
        return KINDS[card.kind].how_to_vote(card)
