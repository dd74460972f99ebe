"""Viewers as the audience may see them."""

from games.moderation import MASK, Moderation
from services.live.events import Person

MODERATION_TOPIC = "moderation"


def person_on_air(rules: Moderation, viewer: Person) -> Person:
    """Whoever loses their name loses their picture too."""
    name = rules.name_on_air(viewer.id, viewer.name or viewer.handle)
    return Person(viewer.id, name, avatar_url="" if name == MASK else viewer.avatar_url)
