"""Perang Kilat. Its template is drawn once a siege, and its script draws all that moves."""

from flask_babel import lazy_gettext as _l
from msgspec import Struct, structs

from blueprints.blitz.panel import hosts_of
from blueprints.faces import Face, face_of
from blueprints.parts import part
from blueprints.portrait.layers.layer import Layer
from games.moderation import Moderation
from games.siege.blitz.state import Viewer
from games.siege.blitz.times import Times
from games.siege.blitz.view import BlitzView
from services.live.events import Person
from services.show.moderation import MODERATION_TOPIC, person_on_air
from services.show.shows import Mark, Shows
from services.show.viewer_pictures import VIEWER_PICTURES_TOPIC
from services.siege.blitz import BLITZ_TOPIC, BlitzGame
from storage.hosts.roster import Host


class Setting(Struct, frozen=True):
    number: int
    hosts: tuple[Host | None, Host | None]
    times: Times
    fills_frame: bool
    mark: Mark | None


class BlitzLayer(Layer):
    name = "blitz"
    title = _l("Perang Kilat")
    about = _l("While a siege is on, it takes the place of the card and the lists.")
    is_lasting = False
    topics = BLITZ_TOPIC, MODERATION_TOPIC, VIEWER_PICTURES_TOPIC
    settings = "blitz/_link.html"

    def view(self) -> Setting | None:
        shows = part(Shows)
        status = shows.on_air.game(BlitzGame).view
        if status.siege is None:
            return None
        fills_frame = shows.edited.game(BlitzGame).view.setup.fills_frame
        return Setting(status.number, hosts_of(status.began_with), status.began_with.times, fills_frame, shows.mark)

    def data(self) -> "Moment | None":
        show = part(Shows).on_air
        status = show.game(BlitzGame).view
        return _moment(status.siege, status.is_paused, show.moderation.view) if status.siege else None


class Moment(Struct, frozen=True):
    siege: BlitzView  # In which a viewer is only an id.
    faces: tuple[tuple[str, Face], ...]
    is_paused: bool


def _moment(siege: BlitzView, is_paused: bool, rules: Moderation) -> Moment:
    def is_shown(*ids: str | None) -> bool:
        return not any(id and rules.hides(id) for id in ids)

    def face(viewer: Viewer) -> Face:
        return face_of(person_on_air(rules, Person(viewer.id, viewer.name, avatar_url=viewer.avatar_url)))

    shown = structs.replace(
        siege,
        soldiers=tuple(soldier for soldier in siege.soldiers if is_shown(soldier.key)),
        feats=tuple(feat for feat in siege.feats if is_shown(feat.who, feat.whom)),
        best=tuple(merit for merit in siege.best if is_shown(merit.viewer)),
        viewers=(),
    )
    return Moment(shown, tuple((one.id, face(one)) for one in siege.viewers if is_shown(one.id)), is_paused)
