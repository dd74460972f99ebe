import random
from hashlib import sha256
from io import BytesIO

from games.refusal import Refused
from services.data.backups import Backups
from services.show.shows import Shows
from services.show.sounds import MAX_SOUND_BYTES
from tests.support.pictures import photo
from tests.support.thanks import mp3, wav


def upload(owner, data, name="ding.wav", cue="thanks"):
    return owner.post(f"/thanks/sounds/{cue}", files={"file": (name, data)})


def stored(show, cue="thanks"):
    own = show.part(Shows).real.sounds.view.get(cue)
    return own and show.client().get(f"/sounds/{own.digest}").content


def test_numbers_are_read_as_people_type_them_and_a_wrong_one_changes_nothing(show):
    owner, settings = show.owner(), show.part(Shows).real.thanks_settings
    for typed in ("5000", "5.000", "5,000", " 5 000 ", "5rb", "5k"):
        owner.post("/thanks/thresholds", data={"thanks_from": "99", "grand_from": typed}).raise_for_status()
        assert settings.view.grand_from == 5_000
    for typed in ("", "0", "-5", "1,5", "banyak", "9" * 30, "98"):
        assert owner.post("/thanks/thresholds", data={"thanks_from": "99", "grand_from": typed}).status_code == 409
    assert (settings.view.thanks_from, settings.view.grand_from) == (99, 5_000)


def test_a_sound_is_known_by_its_content_and_a_refusal_names_the_file_and_the_cause(show):
    owner = show.owner()
    for name, data in (("LAGU.WAV", mp3()), ("tagged.mp3", b"ID3\3\0\0\0\0\0\12" + bytes(10) + mp3()), ("x", wav())):
        assert name in upload(owner, data, name).text
        assert stored(show) == data
    adpcm = wav()[:20] + b"\x55\x01" + wav()[22:]
    for data, code in (
        (b"", "not_a_sound"), (photo(), "not_a_sound"), (b"<!doctype html>", "not_a_sound"),
        (wav()[:30], "sound_damaged"), (wav(0), "sound_damaged"), (adpcm, "sound_format"),
        (wav() + bytes(MAX_SOUND_BYTES), "sound_too_large"),
    ):  # fmt: skip
        refusal = upload(owner, data, "salah.mp3")
        assert (refusal.headers["X-Refused"], "salah.mp3" in refusal.text) == (code, True)
    assert stored(show) == wav()


def test_any_upload_is_kept_whole_or_refused_and_the_earlier_sound_stays(show):
    chance, sounds = random.Random(15), show.part(Shows).real.sounds
    heads = [
        b"OggS\0\2" + bytes(20) + b"\1\23OpusHead",
        b"fLaC\0\0\0\42",
        b"\0\0\0\30ftypM4A ",
        b"FORM\0\0\1\0AIFF",
        b"ID3\4",
    ]
    seeds, outcomes = [wav(0.02), mp3(4), *(head + chance.randbytes(300) for head in heads)], set()
    for _ in range(600):
        data = bytearray(chance.choice(seeds))
        for _ in range(chance.randint(0, 4)):
            at = chance.randrange(64)
            data[at : at + chance.randint(0, 4)] = chance.choice([b"", b"\xff" * 4, bytes(4), chance.randbytes(2)])
        data, before = bytes(data[: chance.choice([None, None, chance.randrange(80)])]), sounds.view
        try:
            sounds.upload("tick", "fuzz", data)
        except Refused as refusal:
            outcomes.add(refusal.code)
            assert sounds.view == before
        else:
            outcomes.add("kept")
            assert sounds.view["tick"].digest == sha256(data).hexdigest()[:32]
    assert outcomes == {"kept", "not_a_sound", "sound_damaged", "sound_format"}


def test_a_backup_brings_back_sounds_and_settings(show):
    owner = show.owner()
    upload(owner, wav(), cue="winner").raise_for_status()
    owner.post("/viewers/words", data={"words": "judi"}).raise_for_status()
    backup = owner.get("/backup/download").content
    owner.delete("/thanks/sounds/winner").raise_for_status()
    owner.post("/viewers/words/remove", data={"word": "judi"}).raise_for_status()
    assert (stored(show, "winner"), show.part(Shows).real.moderation.view.words) == (None, ())
    show.part(Backups).restore(BytesIO(backup))
    assert (stored(show, "winner"), show.part(Shows).real.moderation.view.words) == (wav(), ("judi",))
