"""What every kind of card must do. A new kind is tested here by being in the table."""

import re

import pytest
from playwright.sync_api import expect

from games.wall.kinds import KINDS
from services.show.shows import Shows
from services.wall.card_library import CardLibrary
from tests.support.overlay import card_of_kind, overlay_url, play, vote_for_first
from tests.support.show import ROOT
from tests.test_translations import translated

every_kind = pytest.mark.parametrize("kind", KINDS)


@every_kind
def test_it_has_its_files_and_its_indonesian(kind):
    files = f"templates/overlay/kinds/_{kind}.html", f"static/editor/kind-{kind}.svg"
    files += f"static/overlay/kinds/{kind}.js", f"static/overlay/kinds/{kind}.css"
    files += (f"templates/overlay/portrait/kinds/_{kind}.html",)
    files += f"static/overlay/portrait/kinds/{kind}.js", f"static/overlay/portrait/kinds/{kind}.css"
    assert [file for file in files if not (ROOT / file).is_file()] == []
    assert {(None, KINDS[kind].title), (None, KINDS[kind].about)} <= translated().keys()


@every_kind
def test_the_editor_offers_it_with_its_settings_and_previews_it(show, kind):
    owner, id = show.owner(), CardLibrary(show.part(Shows).edited).open_draft(kind, "Baru")

    page = owner.get("/editor/card", params={"card": id}).text

    assert f'id="kind-{kind}"' in owner.get("/editor").text
    shown_at_first = KINDS[kind].settings - {"idle", "percent"}  # Those two come with a decay.
    assert [name for name in shown_at_first if f'name="{name}"' not in page] == []
    assert f'data-kind="{kind}"' in owner.get(f"/overlay/preview/{id}").text


@every_kind
def test_its_round_outlasts_a_restart_and_reaches_beranda_and_the_reports(show, kind):
    play(show, card_of_kind(kind))
    show.send(vote_for_first(4321))
    show.press("end")
    seen = show.part(Shows).real.audience.view
    show.restart()
    owner, (title,) = show.owner(), translated()[None, KINDS[kind].title]

    assert show.part(Shows).real.audience.view == seen
    assert 'data-votes="4321"' in owner.get("/").text
    report = owner.get("/reports/rounds/1").text
    assert all(text in report for text in (title, "Ayu", "4.321"))


@every_kind
def test_its_overlay_shows_a_gift(show, open_page, kind):
    play(show, card_of_kind(kind))
    page = open_page(overlay_url(show), {"width": 640, "height": 720})

    show.send(vote_for_first(4321))

    expect(page.locator('[data-slot="s0"][data-votes="4321"]').first).to_be_visible()
    expect(page.locator("#show")).to_contain_text("4.321")


def test_nothing_outside_the_table_asks_which_kind_a_card_is():
    names = "|".join(KINDS)
    asking = re.compile(rf"""kind\s*(?:[=!]==?|(?:not )?in\s*[(\[{{])\s*["'](?:{names})["']""")
    folders = ("blueprints", "connectors", "games", "services", "static/overlay", "static/editor", "templates")
    files = [
        path for folder in folders for path in (ROOT / folder).rglob("*") if path.suffix in (".py", ".html", ".js")
    ]
    assert [path for path in files if asking.search(path.read_text("utf-8"))] == []
