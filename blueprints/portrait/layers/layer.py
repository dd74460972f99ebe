"""What the portrait overlay asks of each thing that it draws."""

from collections.abc import Hashable

from flask_babel import LazyString

from services.show.places import Place

WIDTH, HEIGHT = 1080, 1920


class Layer:
    """Its template, script and sheet load by its name, from `overlay/portrait/layers/`.

    `view` and `data` are asked for at every update of the page, so they only pick up what a service has published.
    """

    name: str
    title: LazyString
    about: LazyString  # One line, for the set-up page.
    size: tuple[int, int] | None = None  # Of its box, unscaled. With none it has no place, and is always on.
    place = Place(0, 0)  # At first, when the card is a strip across the top.
    place_by_rail: Place | None = None  # When the card is a rail down the side, if that differs.
    is_lasting = True  # Only what comes and goes, or is asked for, may at first lie over the performers.
    names_players = False  # Then banned words are masked in all that its template draws.
    topics: tuple[str, ...] = ()
    settings: str | None = None  # A template for the set-up page. It is given `settings_view` as `view`.

    def view(self) -> Hashable:
        """For its template, which is drawn again when this changes. None draws nothing."""
        return None

    def data(self) -> Hashable:
        """For its script, as JSON, sent when it changes: what changes too often to draw again."""
        return None

    def sample_view(self) -> Hashable:
        return None

    def sample_data(self) -> Hashable:
        return None

    def settings_view(self) -> object:
        return None
