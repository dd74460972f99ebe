import html
import re

from services.live.events import Person
from services.show.shows import Shows
from tests.support.workbooks import workbook


def roster(show):
    return [(host.name, host.handle, host.account) for host in show.part(Shows).edited.roster.hosts]


def preview(owner, text):
    return owner.post("/hosts/import/text", data={"text": text}).text


def confirm(owner, previewed, corrections=None):
    form = {name: html.unescape(value) for name, value in re.findall(r'name="(\w+-\d+)" value="(.*?)"', previewed)}
    form |= dict.fromkeys(re.findall(r'name="(ticked-\d+)"[^>]* checked', previewed), "on") | (corrections or {})
    form["row"] = re.findall(r'name="row" value="(\d+)"', previewed)
    return owner.post("/hosts/import", data={name: value for name, value in form.items() if value is not None})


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


def test_rows_that_contradict_the_roster_are_all_named_and_must_be_corrected_or_unticked(show, owner):
    owner.post("/hosts", data={"name": "Ayu", "handle": "ayu"})

    previewed = preview(owner, "Nama,Akun\nAyu,@ayu2\nBudi,@ayu\nCitra,@citra\nDewi,<b> x")

    assert "Row 2:</strong> Ayu is already in Daftar Host as @ayu, not @ayu2" in previewed
    assert "Row 3:</strong> @ayu already belongs to Ayu" in previewed
    assert "Row 5:</strong> “&lt;b&gt; x” is not a TikTok username" in previewed
    assert "these rows: 2, 3, 5." in confirm(owner, previewed).text
    assert len(roster(show)) == 1

    confirm(owner, previewed, {"ticked-2": None, "handle-3": "@budi", "handle-5": ""}).raise_for_status()
    assert [host[:2] for host in roster(show)] == [("Ayu", "ayu"), ("Budi", "budi"), ("Citra", "citra"), ("Dewi", None)]


def test_tonights_list_updates_what_it_gives_and_keeps_the_rest(show, owner):
    confirm(owner, preview(owner, "Nama,Tim,Stiker\nAyu,Pagi,Rose\nBudi,pagi,"))
    confirm(owner, preview(owner, "Nama,Hadir\nayu,tidak\nBudi,ya"))

    hosts = show.part(Shows).edited.roster.hosts
    assert [(h.name, h.team, h.sticker, h.away) for h in hosts] == [
        ("Ayu", "Pagi", 5655, True),
        ("Budi", "Pagi", None, False),
    ]


def test_a_preview_that_the_roster_has_overtaken_imports_nothing(show, owner):
    previewed = preview(owner, "Ayu @ayu\nBudi @budi")
    owner.post("/hosts", data={"name": "Bima", "handle": "budi"})

    assert "Nothing was imported" in confirm(owner, previewed).text
    assert roster(show) == [("Bima", "budi", None)]


def test_an_unreadable_file_is_refused_by_name(owner):
    cut_short = workbook(Host=[["Ayu"]])[:900]
    assert "“tim.xlsx” is damaged" in owner.post("/hosts/import/file", files={"file": ("tim.xlsx", cut_short)}).text
    assert owner.post("/hosts/import", data={"row": "x"}).status_code == 400
