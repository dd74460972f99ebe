"""The thank-you for a big gift."""

from flask_babel import lazy_gettext as _l
from markupsafe import Markup
from msgspec import Struct

from blueprints.faces import Face, face_of
from blueprints.parts import part
from blueprints.portrait.layers.layer import Layer
from blueprints.sockets import Fragment
from services.live.events import Person
from services.live.gift_list import BUILT_IN
from services.show.places import Place
from services.show.shows import Shows
from services.show.thanks import SHOWN, THANKS_TOPIC, ThankOnAir
from services.show.thanks_settings import ThanksSettings
from services.show.viewer_pictures import VIEWER_PICTURES_TOPIC
from storage.hosts.roster import Host


class Passing(Struct, frozen=True):
    """Sent as data and not drawn with the page, so that a page which opens meanwhile can leave it out."""

    id: str
    html: str
    lasts: int


def passing(layer: str, id: str, view: object, lasts: int) -> Passing:
    return Passing(id, str(Markup(Fragment(f"overlay/portrait/layers/_{layer}.html", view))), lasts)


class ThanksLayer(Layer):
    name = "thanks"
    title = _l("Thank-yous")
    about = _l("Who sent a big gift, and to whom, for five seconds.")
    size = 736, 200
    place = Place(320, 1010)
    is_lasting = False
    topics = THANKS_TOPIC, VIEWER_PICTURES_TOPIC
    settings = "thanks/_thresholds.html"

    def data(self) -> Passing | None:
        thanks = part(Shows).on_air.thanks
        if coming := thanks.coming:
            face_of(coming)
        if (thank := thanks.view) is None:
            return None
        return passing(self.name, thank.id, (thank, tuple(map(face_of, thank.givers))), SHOWN)

    def sample_view(self) -> tuple[ThankOnAir, tuple[Face, ...]]:
        thank = ThankOnAir("sample", (Person("", "Rani"),), 1, BUILT_IN[6265], 2, 598, Host("Ayu", "Ayu"), False)
        return thank, (Face("Rani"),)

    def settings_view(self) -> ThanksSettings:
        return part(Shows).edited.thanks_settings.view
