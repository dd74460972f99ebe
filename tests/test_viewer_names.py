"""No viewer's name hides, reverses or spills over other text, whether it arrives now or was stored before."""

import sqlite3
from contextlib import closing
from pathlib import Path

from services.live.events import Person
from services.show.shows import Shows
from services.world import DATABASE_NAME
from tests.support.show import Show

ARABIC, FAMILY = "سارة", "Bu 👩\u200d👩\u200d👧"
CLEANED = {"Rina\u202e": "Rina", "\u3164": "", "Z" + "\u0489" * 200: "Z" + "\u0489" * 3, ARABIC: ARABIC, FAMILY: FAMILY}


def test_a_name_is_cleaned_as_it_arrives():
    assert {raw: Person("1", raw).name for raw in CLEANED} == CLEANED


def test_stored_names_are_cleaned_and_isolated_on_pages_and_exports_get_nothing_added(tmp_path):
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data" / DATABASE_NAME)) as db:
        db.executescript((Path(__file__).parent / "storage/released/0005.sql").read_text("utf-8"))
        db.execute(
            "UPDATE ledger SET viewer_name = ?, viewer_handle = 'rina', recipient_name = ?", ["\u3164", "\u202eA"]
        )
        db.execute("UPDATE ledger SET viewer_name = ? WHERE round = 1", [f"\u202e{ARABIC}"])
        db.execute("UPDATE supporters SET name = ?", ["\u3164"])
        db.execute("UPDATE combos SET json = json_set(json, '$.first.labels.viewer', ?)", ["\u202eCombo"])
        db.commit()
    with Show(tmp_path / "data") as show:
        show.advance(61)
        owner = show.owner()
        pages = [owner.get(path).text for path in ("/", "/reports/rounds/1", "/reports/gifts?live=1")]
        export = owner.get("/reports/lives/1/gifts.csv").raise_for_status().text
        supporters = show.part(Shows).real.audience.view.board.detail.right.supporters

    assert [supporter.name for supporter in supporters] == ["rina"]
    assert all(f"<bdi>{ARABIC}</bdi>" in page for page in pages[1:])
    assert ("<bdi>rina</bdi>" in pages[0], ARABIC in export) == (True, True)
    assert not set("".join([*pages, export])) & set("\u202e\u3164\u2068\u2069\u200e")
