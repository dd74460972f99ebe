"""The Name Tag room on air as a watcher sees it, with the audience's guesses."""

from flask import url_for
from flask_babel import lazy_gettext as _l
from msgspec import Struct

from blueprints.faces import Face, face_of
from blueprints.parts import part
from blueprints.portrait.layers.layer import Layer
from games.moderation import Moderation
from games.nametag.deal import Team
from games.nametag.detectives import Detective, Lean, Ranking, game_of
from games.nametag.game import Result
from games.nametag.resolve import ActionLine
from games.nametag.views import Board, Public
from runtime.settings import Settings
from services.game_choices import GAME_CHOICES_TOPIC, GameChoices
from services.live.events import Person
from services.nametag.bot_room import BOT_ROOM_TOPIC
from services.nametag.detectives import DETECTIVES_TOPIC, Detectives, DetectivesView
from services.nametag.rooms import OVERLAY_TOPIC, Rooms
from services.show.moderation import MODERATION_TOPIC, person_on_air
from services.show.places import Place
from services.show.shows import Shows
from services.show.viewer_pictures import VIEWER_PICTURES_TOPIC

BEST_SHOWN = 3
Rows = tuple[tuple[Face, int], ...]


class Tag(Struct, frozen=True):
    name: str
    team: Team | None = None  # Once it is no secret.
    is_out: bool = False
    lean: Lean = Lean()


class RoomOnAir(Struct, frozen=True):
    board: Board
    tags: tuple[Tag, ...]
    line: ActionLine | None = None
    result: Result | None = None
    worth: int = 0
    latest: tuple[Face, str, Team] | None = None  # Who guessed last, at whom, and which team.
    best_of_game: Rows = ()
    best_of_live: Rows = ()
    address: str | None = None


class NameTagLayer(Layer):
    name = "nametag"
    title = _l("Name Tag room")
    about = _l("The room that you show on the overlay, with the audience's guesses and the best detectives.")
    size = 736, 620
    place = Place(320, 660)
    is_lasting = False
    names_players = True
    topics = (
        OVERLAY_TOPIC,
        BOT_ROOM_TOPIC,
        DETECTIVES_TOPIC,
        GAME_CHOICES_TOPIC,
        MODERATION_TOPIC,
        VIEWER_PICTURES_TOPIC,
    )
    settings = "nametag/_on_air_settings.html"

    def view(self) -> RoomOnAir | None:
        show = part(Shows).on_air
        detectives = show.game(Detectives)
        seen, guesses = detectives.room(), detectives.view
        if seen is None:
            return None
        return _on_air(seen, guesses if guesses.game == game_of(seen) else DetectivesView(), show.moderation.view)

    def sample_view(self) -> RoomOnAir:
        leans = {"Ayu": (31, 6), "Bima": (9, 24), "Citra": (14, 17), "Dewi": (22, 3), "Eka": (5, 19), "Gita": (12, 8)}
        playing = (Tag(name, lean=Lean(*lean)) for name, lean in leans.items())
        tags = (*playing, Tag("Hana", "red", True, Lean(18, 7)), Tag("Indra", "blue", True, Lean(11, 15)))
        return RoomOnAir(Board("action", turn=3, red=3, blue=3), tags, worth=74, latest=(Face("Rani"), "Ayu", "red"))

    def settings_view(self) -> dict[str, bool]:
        return {"shown": part(GameChoices).view.shows_room_address, "is_shared": bool(part(Settings).shared_url)}


def _on_air(seen: Public, guesses: DetectivesView, rules: Moderation) -> RoomOnAir:
    def face(who: Detective) -> Face:
        return face_of(person_on_air(rules, Person(who.id, who.name, avatar_url=who.avatar_url)))

    def rows(ranking: Ranking) -> Rows:
        shown = [(who, points) for who, points in ranking if not rules.hides(who.id)]
        return tuple((face(who), points) for who, points in shown[:BEST_SHOWN])

    board, tags, latest = seen.board, _tags(seen, guesses), guesses.latest
    if not seen.roster.running:
        result = seen.ending.result if seen.ending else None
        of_game, of_live = rows(guesses.best_of_game), rows(guesses.best_of_live)
        return RoomOnAir(board, tags, result=result, best_of_game=of_game, best_of_live=of_live, address=_address(seen))
    if board.phase == "action":
        return RoomOnAir(board, tags, seen.lines[-1], worth=guesses.worth)
    if latest is None or rules.hides(latest.who.id):
        return RoomOnAir(board, tags, worth=guesses.worth)
    # With no picture: a flood of guessers would push the others' out of the few that are kept.
    guesser = Face(rules.name_on_air(latest.who.id, latest.who.name))
    return RoomOnAir(board, tags, worth=guesses.worth, latest=(guesser, latest.player, latest.team))


def _tags(seen: Public, guesses: DetectivesView) -> tuple[Tag, ...]:
    teams = {one.name: one.team for one in seen.ending.players} if seen.ending else {}
    return tuple(
        Tag(one.name, one.out_as or teams.get(one.name), one.name in seen.out, guesses.leans.get(one.name, Lean()))
        for one in seen.roster.players
    )


def _address(seen: Public) -> str | None:
    shared_url, code = part(Settings).shared_url, seen.listing.code
    if not (shared_url and part(GameChoices).view.shows_room_address and code in part(Rooms).views):
        return None
    return shared_url + url_for("nametag.room.page", code=code, _external=False)
