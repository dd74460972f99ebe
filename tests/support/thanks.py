"""Big gifts, sounds and what the portrait overlay is sent, for the tests of thank-yous."""

import itertools
import math
import struct
import wave
from io import BytesIO

from services.live.events import GiftInfo, GiftMessage, Person
from services.show.shows import Shows

LION = GiftInfo(6369, "Lion", 29_999, combo=False)
ROSE = GiftInfo(5655, "Rose", 1, combo=True)
DUCK = GiftInfo(6265, "Duck", 299, combo=False)
RANI, DIMAS, SEKAR, YOGA = (Person(str(11 + n), name) for n, name in enumerate(["Rani", "Dimas", "Sekar", "Yoga"]))
AYU, BUDI = Person("801"), Person("802")

_ids = itertools.count(1)


def give(show, viewer, gift, count=1, *, combo=None, end=False, to=None, sent=None, id=None):
    message = GiftMessage(id or f"big-{next(_ids)}", viewer, gift.id, gift, count, combo, end, to, sent)
    show.part(Shows).real.play(message)


def thanked(show, seconds=40):
    """Each thank-you that goes on air from now until so many seconds have passed."""
    seen = {}
    for _ in range(seconds // 5):
        if thank := show.part(Shows).on_air.thanks.view:
            seen[thank.id] = ([giver.name for giver in thank.givers], thank.gift.name, thank.count)
        show.advance(5)
    return list(seen.values())


def wav(seconds=0.2, rate=8_000, channels=1):
    file = BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((channels, 2, rate, 0, "NONE", ""))
        sound.writeframes(
            b"".join(struct.pack("<h", int(9_000 * math.sin(n / 3))) for n in range(int(seconds * rate * channels)))
        )
    return file.getvalue()


def mp3(frames=20):
    """Silence, in frames of 128 kbit/s at 44.1 kHz."""
    return (b"\xff\xfb\x90\x00" + bytes(413)) * frames
