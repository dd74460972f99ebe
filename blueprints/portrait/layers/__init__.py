"""The portrait overlay's layers. They are drawn over the card, the last on top."""

from blueprints.portrait.layers.blitz import BlitzLayer
from blueprints.portrait.layers.follows import FollowsLayer
from blueprints.portrait.layers.goal import GoalLayer
from blueprints.portrait.layers.how_to import HowToLayer
from blueprints.portrait.layers.layer import Layer
from blueprints.portrait.layers.nametag import NameTagLayer
from blueprints.portrait.layers.ranking import RankingLayer
from blueprints.portrait.layers.siege import SiegeLayer
from blueprints.portrait.layers.sound import SoundLayer
from blueprints.portrait.layers.supporters import SupportersLayer
from blueprints.portrait.layers.thanks import ThanksLayer

_ALL: tuple[Layer, ...] = (
    HowToLayer(),
    SupportersLayer(),
    RankingLayer(),
    GoalLayer(),
    SiegeLayer(),
    NameTagLayer(),
    BlitzLayer(),
    FollowsLayer(),
    ThanksLayer(),
    SoundLayer(),
)
LAYERS = {layer.name: layer for layer in _ALL}
