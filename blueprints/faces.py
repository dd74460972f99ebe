"""A viewer as an overlay draws them."""

from msgspec import Struct

from blueprints.parts import part
from services.live.events import Person
from services.show.shows import Shows


class Face(Struct, frozen=True):
    name: str
    picture: str | None = None


def face_of(viewer: Person) -> Face:
    """Of someone who has been through moderation. Asking starts the fetch of their picture."""
    return Face(viewer.name, part(Shows).on_air.viewer_pictures.picture_of(viewer.id, viewer.avatar_url))
