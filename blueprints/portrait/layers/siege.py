"""Perang's scoreboard."""

from flask_babel import lazy_gettext as _l

from blueprints.parts import part
from blueprints.portrait.layers.layer import Layer
from games.siege.views import board
from games.siege.views.sieges import SiegeScore
from services.show.moderation import MODERATION_TOPIC
from services.show.places import Place
from services.siege.realm import RealRealm

SIEGES_SHOWN = 2


class SiegeLayer(Layer):
    name = "siege"
    title = _l("Perang's scoreboard")
    about = _l("The sieges under way, with their points and sessions.")
    size = 736, 340
    place = Place(320, 940, on=False)
    names_players = True
    topics = "siege", MODERATION_TOPIC

    def view(self) -> tuple[SiegeScore, ...] | None:
        return part(RealRealm).snapshot.headlines[:SIEGES_SHOWN] or None

    def sample_view(self) -> tuple[SiegeScore, ...]:
        minute = part(RealRealm).world.clock.now() // 60_000 * 60_000  # Or it would be new at every update.
        return tuple(score for score, _ in board.example(minute))
