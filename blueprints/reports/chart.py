"""The geometry of the chart of diamonds over time. All lengths are in percent, so that its text never scales."""

from collections.abc import Iterator, Sequence
from itertools import count

from babel.numbers import format_compact_decimal
from flask_babel import gettext
from msgspec import Struct

from blueprints.language import chosen
from blueprints.reports.showing import When
from services.reports.series import Series
from storage.reports.lives import Outage
from storage.reports.sums import Split

MOST_LABELS = 8
FEWEST_PLACES = 12  # So that a lone bar is not as wide as the chart.
# For each unit: the pattern of a label under the axis, and of a bar's own title.
_PATTERNS = {
    "second": ("HH:mm:ss", "HH:mm:ss"),
    "minute": ("HH:mm", "HH:mm"),
    "hour": ("d/M HH:mm", "d MMM HH:mm"),
    "day": ("d MMM", "EEE, d MMM y"),
    "month": ("MMM yy", "MMMM y"),
    "year": ("y", "y"),
}


class Bar(Struct, frozen=True):
    x: float
    title: str
    split: Split
    layers: list[tuple[str, float, float]]  # Each part's name, top and height.


class Chart(Struct, frozen=True):
    step: str
    width: float  # Of a bar's place.
    bars: list[Bar]
    levels: list[tuple[float, str]]
    labels: list[tuple[float, str]]
    gaps: list[tuple[float, float]]  # Where the link was down: left and width.


def chart_of(series: Series, when: When, outages: Sequence[Outage] = ()) -> Chart:
    edges, splits = series.edges, series.splits
    width = 100 / max(len(splits), FEWEST_PLACES)
    margin = (100 - width * len(splits)) / 2
    level = _round_level(max(split.received for split in splits))
    top = level * max(1, -(-max(split.received for split in splits) // level))
    label, title = _PATTERNS[series.unit]
    # A time of day marks where its bar begins; a date names the whole bar.
    shift = 0.5 if series.unit in ("day", "month", "year") else 0
    every = -(-max(len(splits), FEWEST_PLACES) // MOST_LABELS)

    def across(moment: int) -> float:
        return margin + width * len(splits) * min(1, max(0, (moment - edges[0]) / (edges[-1] - edges[0])))

    ends = [(across(outage.began_at), across(outage.ended_at or when.now)) for outage in outages]
    return Chart(
        _step(series),
        width,
        bars=[
            Bar(margin + n * width, when.written(edges[n], title), split, _layers(split, top))
            for n, split in enumerate(splits)
            if split.received
        ],
        levels=[(100 - 100 * amount / top, _short(amount)) for amount in range(0, top + 1, level)],
        labels=[(margin + (n + shift) * width, when.written(edges[n], label)) for n in range(0, len(splits), every)],
        gaps=[(left, max(right - left, 0.4)) for left, right in ends],
    )


def _round_level(highest: int) -> int:
    """1, 2 or 5 times a power of ten, so that four of them reach the highest bar."""
    levels: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(level for level in levels if 4 * level >= highest)


def _layers(split: Split, top: int) -> list[tuple[str, float, float]]:
    layers, y = [], 100.0
    for name in split.__struct_fields__:
        if height := 100 * getattr(split, name) / top:
            y -= height
            layers.append((name, y, height))
    return layers


def _short(amount: int) -> str:
    return format_compact_decimal(amount, locale=chosen(), fraction_digits=1)


def _step(series: Series) -> str:
    n = series.units_a_step
    steps = {
        "second": gettext("%(n)s s", n=n),
        "minute": gettext("%(n)s min", n=n),
        "hour": gettext("%(n)s h", n=n),
        "day": gettext("day") if n == 1 else gettext("%(n)s days", n=n),
        "month": gettext("month"),
        "year": gettext("year") if n == 1 else gettext("%(n)s years", n=n),
    }
    return str(steps[series.unit])
