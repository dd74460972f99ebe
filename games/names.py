"""Text that people type: names and chat lines, made safe to show and hard to mistake for someone else's."""

import unicodedata
from functools import lru_cache

import regex

from games.refusal import Refused

MAX_NAME = 16
# One visible character can be many code points (a family emoji is seven), but not any number of them.
_CODE_POINTS_PER_CHARACTER = 12

# The two joiners and the emoji selector are invisible too, but emoji and some scripts need them.
_INVISIBLE = regex.compile(
    r"(?V1)[[\p{Cc}\p{Cf}\p{Cs}\p{Co}\p{Default_Ignorable_Code_Point}\u2800]--[\u200c\u200d\ufe0f]]"
)
_BLANKS = regex.compile(r"\s+")
_EDGES = " \u200c\u200d"
_STACKED_MARKS = regex.compile(r"(\p{M}{3})\p{M}+")
_CHARACTER = regex.compile(r"\X")
_NOT_TELLING = regex.compile(r"[\p{Z}\p{P}\p{C}\p{Diacritic}\p{Default_Ignorable_Code_Point}\p{Inherited}\u2800]")

# Cyrillic, Greek and small capitals that pass for Latin letters. Case matters: a capital eta is an H, a small one an n.
_PASSES_FOR = {
    "a": "АаΑαɑᴀ", "b": "ВвЬьΒβʙ", "c": "Ссᴄ", "d": "ԁᴅ", "e": "ЕеΕεᴇ", "g": "ɡɢ", "h": "НнһΗʜ",
    "i": "ІіӀӏΙιıɪʟ", "j": "Јјᴊ", "k": "КкΚκᴋ", "m": "МмΜᴍ", "n": "Νηɴ", "o": "ОоΟοᴏ", "p": "РрΡρᴘ",
    "q": "Ԛԛ", "r": "ʀ", "s": "Ѕѕꜱ", "t": "ТтΤτᴛ", "u": "υᴜ", "v": "νᴠ", "w": "Ԝԝᴡ", "x": "ХхΧχ",
    "y": "УуҮүΥγʏ", "z": "Ζᴢ",
}  # fmt: skip
_TO_LATIN = str.maketrans({twin: letter for letter, twins in _PASSES_FOR.items() for twin in twins})
_SAME_SHAPE = str.maketrans("l1|0", "iiio")
_BARE_STROKE = str.maketrans("ІӀӏΙ1|", "IIIIII")


def clean_text(raw: str) -> str:
    """One line, with single spaces, and nothing that hides, reverses or spills over other text."""
    text = _INVISIBLE.sub("", _BLANKS.sub(" ", raw))
    text = _STACKED_MARKS.sub(r"\1", unicodedata.normalize("NFC", text))
    return _BLANKS.sub(" ", text).lstrip(_EDGES + "\ufe0f").rstrip(_EDGES)


def clean_within(raw: str, limit: int, too_long: str) -> str:
    """`clean_text`, refused with the code `too_long` past `limit` visible characters."""
    if len(raw) > limit * _CODE_POINTS_PER_CHARACTER:
        raise Refused(too_long, limit=limit)
    text = clean_text(raw)
    if len(text) > limit and len(_CHARACTER.findall(text)) > limit:
        raise Refused(too_long, limit=limit)
    return text


def clean_name(raw: str, limit: int = MAX_NAME) -> str:
    """A name as it will be shown. Refuses `name_empty` and `name_too_long`."""
    name = clean_within(raw, limit, "name_too_long")
    if not look_alike_key(name):
        raise Refused("name_empty")
    return name


@lru_cache(4096)
def look_alike_key(name: str) -> str:
    """Equal for names that a reader could confuse: by case, spacing, punctuation, accents or twin letters."""
    plain = unicodedata.normalize("NFKD", name).translate(_TO_LATIN).casefold().translate(_TO_LATIN)
    return _NOT_TELLING.sub("", plain).translate(_SAME_SHAPE)


def look_alike(one: str, another: str) -> bool:
    """Whether a reader could take one name for the other. The key alone is coarser: it makes Ila the same as Lia."""
    if look_alike_key(one) != look_alike_key(another):
        return False
    pairs = ["".join(sorted(pair)) for pair in zip(_strokes(one), _strokes(another), strict=False)]
    # An L is plainly no I. One missing dot is easily overlooked, but not two.
    return "IL" not in pairs and "Li" not in pairs and pairs.count("il") < 2


def _strokes(name: str) -> list[str]:
    """The name's upright letters, each as I, i, L or l."""
    letters = unicodedata.normalize("NFKD", name).translate(_BARE_STROKE)
    return [letter if letter in "ILl" else "i" for letter in letters if look_alike_key(letter) == "i"]
