"""One quiet line for new followers."""

from flask_babel import lazy_gettext as _l

from blueprints.parts import part
from blueprints.portrait.layers.layer import Layer
from blueprints.portrait.layers.thanks import Passing, passing
from services.live.events import Person
from services.show.follows import FOLLOWS_TOPIC, SHOWN, FollowLine
from services.show.places import Place
from services.show.shows import Shows


class FollowsLayer(Layer):
    name = "follows"
    title = _l("New followers")
    about = _l("One quiet line for those who have just followed.")
    size = 736, 52
    place = Place(320, 1226)
    is_lasting = False
    topics = (FOLLOWS_TOPIC,)

    def data(self) -> Passing | None:
        line = part(Shows).on_air.follows.line
        return passing(self.name, str(line.id), line, SHOWN) if line else None

    def sample_view(self) -> FollowLine:
        return FollowLine(0, (Person("", "Sekar"), Person("", "Yoga")), 3)
