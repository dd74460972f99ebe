"""Tonight's ranking of hosts, across all cards."""

from flask_babel import lazy_gettext as _l

from blueprints.parts import part
from blueprints.portrait.layers.layer import Layer
from services.show.places import Place
from services.show.shows import Shows
from services.show.tonight import TONIGHT_TOPIC
from storage.hosts.roster import Host

Rows = tuple[tuple[Host, int], ...]


class RankingLayer(Layer):
    name = "ranking"
    title = _l("Tonight's ranking of hosts")
    about = _l("The three who have earned the most in this live, on all its cards.")
    size = 250, 250
    # Off at first, since with it a full card would cover more than a fifth of the frame.
    place, place_by_rail = Place(24, 1010, on=False), Place(540, 290, on=False)
    topics = (TONIGHT_TOPIC,)

    def view(self) -> Rows | None:
        return part(Shows).on_air.tonight.view.hosts or None

    def sample_view(self) -> Rows:
        return tuple(
            (Host(name, name), earned) for name, earned in (("Bima", 24_800), ("Dewi", 15_320), ("Ayu", 9_150))
        )
