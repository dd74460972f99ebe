"""The docs' links lead somewhere, and the API's page leaves out nothing that is public."""

import re

from cli import panggung
from games.wall.rounds import ACTIONS
from services.wall.card_step import CardStep, SlotStep
from tests.support.access_table import ACCESS
from tests.support.show import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))


def targets(page):
    found = re.findall(r'\]\(([^)\s]+)\)|(?:src|href)="([^"]+)"', prose(page))
    return [target for target in map("".join, found) if "://" not in target]


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(page, target):
    path, _, anchor = target.partition("#")
    file = page.parent / path if path else page
    return file.exists() and (not anchor or anchor in anchors(file))


def test_every_link_anchor_and_picture_resolves():
    links = [(page, target) for page in PAGES for target in targets(page)]

    assert len(links) > len(PAGES)
    assert [f"{page.name}: {target}" for page, target in links if not resolves(page, target)] == []


def test_the_api_page_names_every_command_flag_route_press_and_card_key():
    as_code = " ".join(re.findall(r"`(.+?)`", prose(ROOT / "docs" / "api.md")))
    flags = [name for command in panggung.commands.values() for one in command.params for name in one.opts]
    routes = [path.partition("/<")[0] for (_, path), level in ACCESS.items() if level == "api"]
    names = [*panggung.commands, *(flag for flag in flags if flag.startswith("--")), *routes, *ACTIONS]
    names += [*CardStep.__struct_fields__, *SlotStep.__struct_fields__]

    assert [name for name in names if not re.search(rf"(?<!\w){re.escape(name)}(?!\w)", as_code)] == []
