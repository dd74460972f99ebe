"""Which viewers and which words are kept off the air."""

import unicodedata
from collections.abc import Callable
from functools import cached_property, lru_cache
from itertools import groupby

import regex
from msgspec import Struct

from games.names import clean_text, clean_within, look_alike_key
from games.refusal import Refused

MASK = "•••"
MAX_HIDDEN = 1_000
MAX_WORDS = 500
MAX_WORD_LENGTH = 40
MAX_NAME_ON_AIR = 60
FOUND_INSIDE_FROM = 5  # Letters. A shorter word is part of too many harmless ones.
VERDICTS_KEPT = 2_048

_SEPARATORS = regex.compile(r"[\n\r,;\t，、]")
_FOR_LETTERS = str.maketrans("34579@$", "eastgas")  # `look_alike_key` knows 0 and 1.
_RUNS = regex.compile(r"[\p{L}\p{M}\p{N}@$]+|\p{So}")
# Also split at a capital and at a digit, as in "BangJudi88".
_PARTS = regex.compile(r"\p{Lu}+(?!\p{Ll})|\p{L}[\p{Ll}\p{Lo}\p{Lm}\p{M}]*|[\p{N}@$\p{So}]")


class HiddenViewer(Struct, frozen=True):
    id: str
    name: str  # So that the owner can find them again.


class Moderation(Struct, frozen=True, dict=True):
    hidden: tuple[HiddenViewer, ...] = ()  # The latest first.
    words: tuple[str, ...] = ()

    def hides(self, viewer_id: str) -> bool:
        return viewer_id in self._hidden_ids

    def bans(self, text: str) -> bool:
        return bool(self.words) and self._holds_a_word(text)

    def name_on_air(self, viewer_id: str, name: str) -> str:
        name = clean_text(name)[:MAX_NAME_ON_AIR]
        return MASK if not name or self.hides(viewer_id) or self.bans(name) else name

    def masked(self, sentence: str) -> str:
        """Without its banned words; or, if one is spread over several, without any."""
        kept = regex.sub(r"\S+", lambda word: MASK if self.bans(word[0]) else word[0], sentence)
        return MASK if self.bans(kept) else kept

    def hiding(self, viewer: HiddenViewer) -> "Moderation":
        others = self.showing(viewer.id).hidden
        if len(others) >= MAX_HIDDEN:
            raise Refused("too_many_hidden", most=MAX_HIDDEN)
        return Moderation((viewer, *others), self.words)

    def showing(self, viewer_id: str) -> "Moderation":
        return Moderation(tuple(viewer for viewer in self.hidden if viewer.id != viewer_id), self.words)

    def banning(self, typed: str) -> "Moderation":
        """Adds a list as people paste it, by lines or by commas."""
        words = {_spelled(word, _RUNS): word for word in self.words}
        for piece in _SEPARATORS.split(typed):
            if word := clean_within(piece, MAX_WORD_LENGTH, "word_too_long"):
                if not (spelling := _spelled(word, _RUNS)):
                    raise Refused("not_a_word", word=word)
                words.setdefault(spelling, word)
        if len(words) > MAX_WORDS:
            raise Refused("too_many_words", most=MAX_WORDS)
        return Moderation(self.hidden, tuple(sorted(words.values(), key=str.casefold)))

    def allowing(self, word: str) -> "Moderation":
        return Moderation(self.hidden, tuple(other for other in self.words if other != word))

    @cached_property
    def _hidden_ids(self) -> frozenset[str]:
        return frozenset(viewer.id for viewer in self.hidden)

    @cached_property
    def _holds_a_word(self) -> Callable[[str], bool]:
        spellings = [_spelled(word, _RUNS).replace(" ", "") for word in self.words]
        by_letters = [(frozenset(word), word) for word in spellings]

        @lru_cache(VERDICTS_KEPT)
        def holds(text: str) -> bool:
            spelled = f"{_spelled(text, _RUNS)}\n{_spelled(text, _PARTS)}"
            letters = set(spelled)
            return any(needed <= letters and _pattern(word).search(spelled) for needed, word in by_letters)

        return holds


def _spelled(text: str, pieces: "regex.Pattern[str]") -> str:
    """Its pieces in plain letters, with a space between them."""
    found = pieces.findall(unicodedata.normalize("NFKC", clean_text(text)))
    return " ".join(filter(None, (look_alike_key(piece.translate(_FOR_LETTERS)) for piece in found)))


@lru_cache(MAX_WORDS)
def _pattern(word: str) -> "regex.Pattern[str]":
    """Letters may be repeated. They may be spaced out only as whole pieces, or "Dian Jingga" would hold a curse."""
    letters = [(regex.escape(letter), len(list(run))) for letter, run in groupby(word)]
    spaced = " ?".join(f"{letter}(?: ?{letter}){{{times - 1},}}" for letter, times in letters)
    inside = "".join(f"{letter}{{{times},}}+" for letter, times in letters)
    whole = rf"(?<!\S){spaced}(?!\S)"
    is_found_inside = len(word) >= FOUND_INSIDE_FROM or not word.isascii()  # Some scripts have no spaces.
    return regex.compile(f"{whole}|{inside}" if is_found_inside else whole)
