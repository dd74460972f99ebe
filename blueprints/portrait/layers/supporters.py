"""Tonight's top three supporters."""

from flask_babel import lazy_gettext as _l

from blueprints.faces import Face, face_of
from blueprints.parts import part
from blueprints.portrait.layers.layer import Layer
from services.show.places import Place
from services.show.shows import Shows
from services.show.tonight import TONIGHT_TOPIC
from services.show.viewer_pictures import VIEWER_PICTURES_TOPIC

Rows = tuple[tuple[Face, int], ...]


class SupportersLayer(Layer):
    name = "supporters"
    title = _l("Tonight's top supporters")
    about = _l("The three who have given the most in this live.")
    size = 250, 250
    place, place_by_rail = Place(24, 650), Place(806, 290)
    topics = TONIGHT_TOPIC, VIEWER_PICTURES_TOPIC
    settings = "moderation/_link.html"

    def view(self) -> Rows | None:
        return tuple((face_of(who), given) for who, given in part(Shows).on_air.tonight.view.supporters[:3]) or None

    def sample_view(self) -> Rows:
        return (Face("Rani"), 31_250), (Face("Dimas"), 8_400), (Face("Sekar"), 2_990)
