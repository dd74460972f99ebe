"""The owner's own sounds, which take the place of those that the overlay synthesises."""

from io import BytesIO

from sqlalchemy import Connection

from games.names import clean_text
from games.refusal import Refused
from runtime.loop import Loop
from runtime.published import PublishedDict
from runtime.service import Batch
from storage.show.sounds import OwnSound, delete_sound, load_sounds, save_sound

CUES = ("thanks", "grand", "tick", "buzzer", "winner")
MAX_SOUND_BYTES = 5 * 2**20
MAX_FILE_NAME = 80
# What Chromium decodes, as tinytag names it. A WAV must hold plain or floating-point samples.
_PLAYED = (
    "audio/mpeg",
    "audio/ogg",
    "audio/flac",
    'audio/mp4; codecs="mp4a',
    *(f'audio/wav; codecs="{n}"' for n in "13"),
)


class Sounds(PublishedDict[str, OwnSound]):
    topic = "sounds"

    def __init__(self, loop: Loop) -> None:
        super().__init__()
        self._loop = loop

    def upload(self, cue: str, file_name: str, data: bytes) -> None:
        """Refuses `sound_too_large`, `not_a_sound`, `sound_damaged` and `sound_format`."""
        _check(data)
        self._loop.call(lambda batch: self.store(batch, cue, clean_text(file_name)[-MAX_FILE_NAME:], data))

    def remove(self, cue: str) -> None:
        def remove(batch: Batch) -> None:
            if cue in self.working:
                delete_sound(batch.db, cue)
                self._take_out(cue)

        self._loop.call(remove)

    def store(self, batch: Batch, cue: str, file_name: str, data: bytes) -> None:
        self._put(cue, save_sound(batch.db, cue, file_name, data))

    def load(self, db: Connection) -> None:
        self._fill({sound.cue: sound for sound in load_sounds(db)})


def _check(data: bytes) -> None:
    """By its content, whatever it is called."""
    from tinytag import ParseError, TinyTag, UnsupportedFormatError

    if len(data) > MAX_SOUND_BYTES:
        raise Refused("sound_too_large", most=MAX_SOUND_BYTES // 2**20)
    try:
        sound = TinyTag.get(file_obj=BytesIO(data), tags=False)
    except UnsupportedFormatError as error:
        raise Refused("not_a_sound") from error
    except ParseError as error:
        raise Refused("sound_damaged") from error
    kind = sound.mime_type or ""
    if not kind.startswith(_PLAYED) and (sound.duration or "codecs" in kind):
        raise Refused("sound_format")
    if not sound.duration:
        raise Refused("sound_damaged")
