import html
import re

from services.live.events import Person
from services.show.shows import Shows
from tests.support.workbooks import workbook


def roster(show):
    return [(host.name, host.handle, host.account) for host in show.part(Shows).edited.roster.hosts]


def preview(owner, text):
    return owner.post("/hosts/import/text", data={"text": text}).text


def confirm(owner, previewed):
    entries = html.unescape(re.search(r'name="entries" value="(.*?)"', previewed)[1])
    return owner.post("/hosts/import", data={"entries": entries})


def test_a_preview_changes_nothing_and_its_import_only_adds_however_often_it_is_sent(show, owner):
    owner.post("/hosts", data={"name": "Ayu"})
    owner.post("/hosts", data={"name": "Budi", "handle": "budi"})
    show.begin_live(owner=Person("900", "C", "citra"))
    before = roster(show)
    file = workbook(Host=[["Nama", "Akun", "Kota"], ["AYU", "@ayu"], [None, "@budi"], ["<i>Citra", "citra"]])

    previewed = owner.post("/hosts/import/file", files={"file": ("host.csv", file)}).text
    assert roster(show) == before
    assert all(text in previewed for text in ("Import hosts (2)", "Columns not read: Kota", "&lt;i&gt;Citra"))

    for _ in range(2):
        confirm(owner, previewed).raise_for_status()
    assert roster(show) == [("Ayu", "ayu", None), ("Budi", "budi", None), ("<i>Citra", "citra", "900")]


def test_rows_that_contradict_the_roster_are_all_named_and_leave_nothing_to_confirm(owner):
    owner.post("/hosts", data={"name": "Ayu", "handle": "ayu"})

    previewed = preview(owner, "Nama,Akun\nAyu,@ayu2\nBudi,@ayu\nCitra,@citra\nDewi,<b> x")

    assert "Row 2:</strong> Ayu is already in Daftar Host as @ayu, not @ayu2" in previewed
    assert "Row 3:</strong> @ayu already belongs to Ayu" in previewed
    assert "Row 5:</strong> “&lt;b&gt; x” is not a TikTok username" in previewed
    assert "<form" not in previewed


def test_a_preview_that_the_roster_has_overtaken_imports_nothing(show, owner):
    previewed = preview(owner, "Ayu @ayu\nBudi @budi")
    owner.post("/hosts", data={"name": "Bima", "handle": "budi"})

    assert "nothing was imported" in confirm(owner, previewed).text
    assert roster(show) == [("Bima", "budi", None)]


def test_an_unreadable_file_is_refused_by_name(owner):
    cut_short = workbook(Host=[["Ayu"]])[:900]
    assert "“tim.xlsx” is damaged" in owner.post("/hosts/import/file", files={"file": ("tim.xlsx", cut_short)}).text
    assert owner.post("/hosts/import", data={"entries": "[[1]]"}).status_code == 400
