"""OBS 28 embeds Chromium 103, and shares the CPU with the encoder."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
FILES = sorted(path for folder in ("static", "templates") for path in (ROOT / folder / "overlay").rglob("*.*"))
FILES += sorted(ROOT.glob("static/*/overlay.*"))  # The other games'.
FILES += [ROOT / "static" / name for name in ("js/countdown.js", "js/on-air.js", "js/pulse.js", "siege/clock.js")]
STYLES = [path for path in FILES if path.suffix != ".js"]
SCRIPTS = [path for path in FILES if path.suffix == ".js"]

LATER_CSS = re.compile(
    r"""
    :has\( | :nth-child\([^)]*\bof\b | @container | @scope | @starting-style | container-type | subgrid
    | (?<!\|[ ])\b(color-mix|oklch|oklab|lch|lab|light-dark|linear|sin|cos|tan|pow|sqrt|round|mod|abs|sign|color)\(
    | \b(rgb|hsl)a?\(from | gradient\([^()]*\bin\s+(srgb|hsl|ok)
    | \d([dsl]v[hw]|cq[whib]|r?lh)\b
    | [{;\s](scale|rotate|translate|text-wrap|text-box|transition-behavior|animation-timeline|animation-composition
             |view-transition-name|mask|mask-image|background-clip)\s*:
    """,
    re.VERBOSE,
)
LATER_JS = re.compile(
    r"\.(toSorted|toReversed|toSpliced|with|groupBy|withResolvers|fromAsync|checkVisibility|moveBefore"
    r"|startViewTransition|union|intersection|difference)\(|\.(keys|values|entries)\(\)\.(map|filter|find|forEach)"
)


def without_comments(path):
    return re.sub(r"/\*.*?\*/|\{#.*?#\}", "", path.read_text(encoding="utf-8"), flags=re.DOTALL)


def nested_rules(css):
    """Selectors that open inside another selector's block."""
    open_blocks = []
    for head, brace in re.findall(r"([^{}]*)([{}])", css):
        if brace == "}":
            open_blocks.pop()
            continue
        if open_blocks and not open_blocks[-1].startswith("@"):
            yield head.strip()
        open_blocks.append(head.strip())


def animated_properties(css):
    for frames in re.findall(r"@keyframes[^{]*\{((?:[^{}]*\{[^{}]*\})*)", css):
        yield from re.findall(r"([\w-]+)\s*:", frames)
    for listed in re.findall(r"transition(?:-property)?\s*:([^;}]*)", css):
        yield from (one.split()[0] for one in re.sub(r"\(.*?\)", "", listed).split(","))


@pytest.mark.parametrize(
    "css",
    ["a:has(b) {}", "a { color: color-mix(in srgb, red, blue) }", "a { height: 9dvh }", "a { scale: 2 }"],
)
def test_the_scan_knows_later_css(css):
    assert LATER_CSS.search(css)


def test_the_scan_knows_nesting_and_costly_animation():
    assert list(nested_rules("a { b { top: 0 } } @keyframes c { to { top: 0 } }")) == ["b"]
    css = "@keyframes a { from { opacity: 0 } to { filter: none } } b { transition: opacity 1s steps(2, end), 2s }"
    assert set(animated_properties(css)) == {"opacity", "filter", "2s"}


def test_the_overlay_uses_nothing_newer_than_chromium_103():
    found = [(path.name, m[0]) for path in STYLES for m in LATER_CSS.finditer(without_comments(path))]
    found += [(path.name, m[0]) for path in SCRIPTS for m in LATER_JS.finditer(without_comments(path))]
    found += [(p.name, rule) for p in STYLES if p.suffix == ".css" for rule in nested_rules(without_comments(p))]
    assert found == []


def test_the_overlay_animates_only_transform_and_opacity():
    styles = "".join(map(without_comments, STYLES))
    assert set(animated_properties(styles)) == {"transform", "opacity"}
    assert "<animate" not in styles
