"""What the owner has set for viewers and thank-yous, which a rehearsal and the demo take over."""

from games.moderation import Moderation
from runtime.service import Batch
from services.show.services import ShowServices
from services.show.thanks_settings import ThanksSettings
from storage.show.sounds import read_sound

Preferences = tuple[Moderation, ThanksSettings]


def preferences_of(show: ShowServices) -> Preferences:
    return show.moderation.view, show.thanks_settings.view


def adopt(show: ShowServices, preferences: Preferences, batch: Batch) -> None:
    show.moderation.store(batch, preferences[0])
    show.thanks_settings.store(batch, preferences[1])


def copy_to_demo(real: ShowServices, demo: ShowServices) -> None:
    """With the sounds: a rehearsal plays the edited show's, but the demo is the edited show."""

    def copy(batch: Batch) -> None:
        adopt(demo, preferences_of(real), batch)
        with real.world.database.reading() as db:
            for sound in real.sounds.view.values():
                demo.sounds.store(batch, sound.cue, sound.file_name, read_sound(db, sound.digest) or b"")

    demo.loop.call(copy)
