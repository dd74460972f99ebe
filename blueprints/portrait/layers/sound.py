"""Sound. It draws nothing: its script hears the thank-yous and the countdown."""

from flask_babel import lazy_gettext as _l
from msgspec import Struct

from blueprints.parts import part
from blueprints.portrait.layers.layer import Layer
from blueprints.thanks.sound import SoundPanel, own_sound_urls, sound_panel
from services.show.shows import Shows
from services.show.sounds import Sounds
from services.show.thanks_settings import THANKS_SETTINGS_TOPIC


class Playing(Struct, frozen=True):
    volume: int
    own: tuple[tuple[str, str], ...]  # Each cue that has an upload, with its address.


class SoundLayer(Layer):
    name = "sound"
    title = _l("Sound")
    about = _l("For thank-yous, the last ten seconds, the buzzer and a winner.")
    topics = THANKS_SETTINGS_TOPIC, Sounds.topic
    settings = "thanks/_sound.html"

    def data(self) -> Playing | None:
        settings = part(Shows).edited.thanks_settings.view
        return Playing(settings.volume, own_sound_urls()) if settings.sound_on else None

    def settings_view(self) -> SoundPanel:
        return sound_panel()
