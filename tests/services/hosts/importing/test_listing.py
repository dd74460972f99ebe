import random
import struct
import tracemalloc
from contextlib import suppress
from itertools import product
from zipfile import ZIP_BZIP2

import pytest

from connectors.tiktok.handle import parse_handle
from games.refusal import Refused
from services.hosts.importing.listing import read_file
from services.hosts.importing.plan import plan
from storage.live.gifts import ListedGift
from tests.support.workbooks import FIRST_SHEET, rezipped, workbook

HOSTS = [("Ayu", "ayu.live"), ("Budi Santoso", "budi_s"), ("René", "rene99")]
ROWS = [["Nama", "Username"], *map(list, HOSTS)]
BODY = "Ayu,ayu.live\nBudi Santoso,budi_s\nRené,rene99\n"


GIFTS = {id: ListedGift(id, name, 1, True) for id, name in {5655: "Rose", 7: "GG", 8: "GG", 9: "Ice Cream"}.items()}


def judged(data):
    return plan(read_file(data.encode() if isinstance(data, str) else data).lines, [], GIFTS, parse_handle)


def read(data):
    """The hosts, or what stands in their way or is in doubt as (code, row)."""
    try:
        verdicts = judged(data)
    except Refused as refusal:
        return [(refusal.code, refusal.details.get("row"))]
    problems = [(v.problem.code if v.problem else v.line.doubt, v.line.row) for v in verdicts]
    problems = [problem for problem in problems if problem[0] not in (None, "not_a_host")]
    return problems or [(v.host.name, v.host.handle) for v in verdicts if v.host]


def details(data):
    return [(v.host.name, v.host.team, v.host.sticker, v.host.away) for v in judged(data) if v.host]


def test_every_mix_of_separator_encoding_heading_title_and_handle_gives_the_same_hosts():
    for separator, encoding, headings, title, form, end in product(
        ",;\t",
        ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"),
        ((), ("NAMA HOST", "Akun TikTok"), ("name", "TikTok username"), ("Nama", "Nama Pengguna")),
        ((), ("Daftar host Desember", "")),
        ("{}", "@{}", "https://www.tiktok.com/@{}?lang=id"),
        ("\n", "\r\n", "\r"),
    ):
        first, *others = [(name, form.format(handle)) for name, handle in HOSTS]
        text = end.join(map(separator.join, [title, headings, first, ("", ""), *others]))
        assert read(text.encode(encoding)) == HOSTS, (text, encoding)


@pytest.mark.parametrize(
    "text",
    [
        f"sep=,\nNama,Username\n{BODY}",
        f"Diekspor:,2 Januari\nOleh,admin\n\nHost,TikTok\nNama,Username\n{BODY}Total,3",
        f"Malam Minggu Ceria\n\n{BODY}",
        f"Host TikTok\n{BODY}",
        f"```\n{BODY}```\n",
        f"{BODY}ayu,@AYU.LIVE\n",
        "ayu.live,Ayu\nbudi_s,Budi Santoso\nrene99,Rene\u0301",
        "1;Ayu;ayu.live;0812-3456\n2;Budi Santoso;budi_s;0813 999\n3;René;rene99;",
        "Ayu,@ayu.live,pagi\nBudi Santoso,@budi_s,malam\nRené,@rene99",
        '"Nama", "Username"\n"Ayu", " ayu.live "\n"Budi\nSantoso", "budi_s"\n"René", "\'@rene99"',
        "No,IG,Nama Lengkap,Nama Panggung,Akun\n1,@a,A,Ayu,ayu.live\n2,@b,B,Budi Santoso,budi_s\n3,@r,R,René,rene99",
        "| Nama | TikTok |\n|---|---|\n| Ayu | ayu.live |\n| Budi Santoso | budi_s |\n| René | rene99 |",
        "Host malam ini:\n1. Ayu (@ayu.live)\n2) Budi Santoso - @budi_s\n• René: https://tiktok.com/@rene99",
        "@ayu.live Ayu\n@budi_s - Budi Santoso\n@rene99 (René)",
        "1. Ayu, @ayu.live\n2. Budi Santoso, @budi_s\n3. René, @rene99",
        "Nama;Username\n1.Ayu;ayu.live\n2.Budi Santoso;budi_s\n3.René;rene99",
        "#1 Ayu @ayu.live\n#2 Budi Santoso @budi_s\n#3 René @rene99",
        "*Daftar Host*\n- *Ayu*, @ayu.live\n- *Budi Santoso*; @budi_s\n- **René** @rene99",
        "Ayu\n@ayu.live\n\nBudi Santoso\n@budi_s\n\nRené\n@rene99",
        "Tim A:\nAyu,ayu.live\nJumlah,1\nTim B:\nBudi Santoso,budi_s\nRené,rene99\nJumlah,2",
        "Nama,Username\nAyu,ayu.live\nNAMA,USERNAME\nBudi Santoso,budi_s\nRené,rene99",
        f"Nama Peserta,Username TikTok kamu (tanpa @)\n{BODY}",
        f"Malam Minggu 2026\n{BODY}",
        "[26/12 20.15] Bos: Ayu, @ayu.live\n[26/12 20.16] Bos: Budi Santoso, @budi_s\nRené, @rene99",
        "[8:15 PM, 12/26/2026] Ayu: @ayu.live\n[20.16, 26/12/2026] +62 812-3: Budi Santoso @budi_s\nRené @rene99",
        "26/12/26 20.15 - Bos: Ayu @ayu.live\n12/26/26, 8:16\u202fPM - Bos: Budi Santoso @budi_s\nRené @rene99\n20.17",
        "Waktu,Nama,Akun\n26/12/2026 20:15:03,Ayu,ayu.live\n26/12/2026 20:16,Budi Santoso,budi_s\n,René,rene99",
    ],
)
def test_a_list_as_people_write_it_gives_the_same_hosts(text):
    assert read(text) == HOSTS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("text", ["René\nAyu", "Zoë\nAyu\n", "ANDRÉ\r\nAyu\r\n", "José", "Ñoño"])
def test_a_very_short_list_keeps_its_accents(text, encoding):
    assert read(text.encode(encoding)) == [(name, None) for name in text.split()]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["✨Luna✨", "★Bima★", "Rizky™", "Ma’ruf", "👑🔥", "عائشة", "美玲"])
def test_a_decorated_or_foreign_name_is_not_taken_for_another_encoding(name, encoding):
    assert read(f"Nama\n{name}\nEka".encode(encoding)) == [(name, None), ("Eka", None)]
    assert read(f"{name}\nEka".encode(encoding)) == [(name, None), ("Eka", None)]


def test_names_alone_and_handles_alone_are_lists_too():
    assert read("Ayu\n\nBudi Santoso\nMember\n소라 🌸") == [
        (n, None) for n in ("Ayu", "Budi Santoso", "Member", "소라 🌸")
    ]
    assert read("@ayu\nhttps://www.tiktok.com/@budi") == read("Username\nayu\nbudi") == [("ayu",) * 2, ("budi",) * 2]
    assert read('Nama;Akun\n"Dewi, S.Pd";-\n=1+1;belum ada') == [("Dewi, S.Pd", None), ("=1+1", None)]


def test_a_word_for_no_account_is_no_handle_and_a_handle_is_no_row_number():
    assert read("Nama,Akun\nA,belum\nB,Kosong\nC,tidak punya\nD,???") == [(name, None) for name in "ABCD"]
    assert read("Username,Nama\n99.store,Ayu\nbudi,Budi") == [("Ayu", "99.store"), ("Budi", "budi")]
    assert read("Nama,Username (IG)\nD@ni,dani.ig\nDewi S.Pd,dewi") == [("D@ni", None), ("Dewi S.Pd", None)]


@pytest.mark.parametrize(
    ("text", "code", "row"),
    [
        ("Nama,Username\nAyu,ayu\n\nBudi,budi santoso", "bad_handle", 4),
        ("Nama,Username\nAyu,https://vt.tiktok.com/ZS123/", "short_link", 2),
        ("Nama,Username\nAyu,081234567890", "numeric_handle", 2),
        ("Nama,Username\nSantoso, Budi,budi_s", "extra_cell", 2),
        ("Nama,Username\n@ayu,Ayu", "swapped_cells", 2),
        ("Nama,Username\nAyu,ayu1\nAYU,ayu2", "name_twice", 3),
        ("Nama,Username\nAyu,ayu1\nBudi,ayu1", "handle_twice", 3),
        (f"Nama\n{'x' * 41}", "name_too_long", 2),
        ("Nama\nRen\ufffd", "garbled_name", 2),
        ('Nama,Username\n"Ayu,ayu\nBudi,budi', "unclosed_quote", 2),
        ("Nama,Stiker\nAyu,Mawar", "unknown_sticker", 2),
        ("Nama,Stiker\nAyu,gg", "sticker_namesakes", 2),
        ("Nama,Hadir\nAyu,x", "unclear_here", 2),
        ("Nama,Tim\nAyu,Pagi\nAyu,Malam", "details_differ", 3),
        ("Nama,Name\nAyu,Ayu L", "two_columns", 1),
        ("Nama,Sosmed\nAyu,@ayu", "unclear_heading", 1),
        ("Ayu,Jakarta\nBudi,Bandung", "unclear_columns", 1),
        ("Ayu, Budi, Citra", "unclear_columns", 1),
        (f"Pagi\n{BODY}", "may_be_title", 1),
        ("Malam Minggu\n\nAyu\nBudi", "may_be_title", 1),
        ("Ayu 2005\nBudi\nCitra", "may_be_title", 1),
        ("Ayu: ayu.live\nBudi", "handle_in_name", 1),
        ("Ayu\nBudi - budi_s", "handle_in_name", 2),
        ("Ayu\nBudi @budi (malam)", "handle_in_name", 2),
        ("Dewi, S.Pd\nBudi\nCitra", "unclear_columns", 1),
        ("Nama,ID\nAyu,ayu.live", "unclear_heading", 1),
        ("Nama,Username\nAyu,0812.3456.7890", "numeric_handle", 2),
        ("Nama\nAyu\n소라".encode("cp1252", "replace"), "garbled_name", 3),
        ("Nama\nRené".encode().decode("cp1252"), "garbled_name", 2),
        ("Nama\nRené\n".encode() + "Zoë".encode("cp1252"), "garbled_name", 2),
        ("Ayu\nBudi".encode("utf-16")[:-1], "garbled_name", 1),
        (b"Ayu\x81\x8d", "not_a_list", None),
        ("Nama,Username\n", "empty_list", None),
        ("", "empty_list", None),
        ("%PDF-1.7", "not_a_list", None),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x01\x02", "not_a_list", None),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old_workbook", None),
        pytest.param("x\n" * 2001, "too_many_rows", None, id="rows"),
        pytest.param("".join(f"Host ke-{n}\n" for n in range(501)), "too_many_hosts", 501, id="hosts"),
        pytest.param("x" * (2**20 + 1), "file_too_large", None, id="bytes"),
    ],
)
def test_what_is_ambiguous_or_wrong_is_told_with_its_row_and_cause(text, code, row):
    assert read(text) == [(code, row)]


def test_a_first_host_with_no_username_is_a_host():
    assert [(v.host.name, v.host.handle) for v in judged("Nia\nOki, @oki\nPutri, @putri")] == [
        ("Nia", None),
        ("Oki", "oki"),
        ("Putri", "putri"),
    ]


def test_a_team_a_sticker_and_attendance_are_read_from_their_columns():
    rows = [
        ["Hadir?", "Nama", "Tim/Shift", "Stiker"],
        ["Ya", "Ayu", "Pagi", "rose"],
        [False, "Budi", None, 8],
        [None, "Eka"],
    ]
    expected = [("Ayu", "Pagi", 5655, False), ("Budi", "", 8, True), ("Eka", "", None, False)]
    assert details(workbook(Host=rows)) == expected
    assert details("name;team;gift;here tonight\nAyu;Pagi;ROSE;✔️\nBudi;-;8;izin\nEka") == expected


def test_a_teams_title_is_left_unticked_and_names_the_team_of_those_under_it():
    text = "Tim Merah\nAyu\nTim\nTim Biru:\nBudi\nCadangan:\nEka"
    assert [row[:2] for row in details(text)] == [
        ("Ayu", "Tim Merah"),
        ("Tim", "Tim Merah"),
        ("Budi", "Tim Biru"),
        ("Eka", ""),
    ]
    assert [v.line.name for v in judged(text) if not v.line.ticked] == ["Tim Merah", "Tim Biru:", "Cadangan:"]


def test_a_workbook_gives_the_hosts_of_the_one_sheet_that_lists_them():
    offset = [[], [None, "Agensi Bintang"], [], *([None, n or "No", *row] for n, row in enumerate(ROWS))]
    assert read(workbook(Catatan=[["Bayar tiap Senin"]], Host=offset, hidden=ROWS[:2], Kosong=[])) == HOSTS
    assert read(workbook(Host=[ROWS[0], [7.0, 12345]])) == [("7", "12345")]
    assert read(workbook(Pagi=ROWS, Malam=ROWS)) == [("several_sheets", None)]


def with_sheet(change):
    return rezipped(workbook(Host=ROWS), {FIRST_SHEET: change})


def understated(archive):
    """The first sheet claims to be small."""
    entry = archive.rindex(FIRST_SHEET.encode()) - 46
    return archive[: entry + 24] + struct.pack("<I", 100) + archive[entry + 28 :]


LAUGHS = b"".join(b'<!ENTITY a%d "%s">' % (n + 1, b"&a%d;" % n * 10) for n in range(9))
BOMBS = {
    "zip": lambda: with_sheet(lambda xml: xml + b" " * 60_000_000),
    "lying zip": lambda: understated(with_sheet(lambda xml: xml + b" " * 60_000_000)),
    "bzip2": lambda: rezipped(workbook(Host=ROWS), {}, ZIP_BZIP2),
    "entities": lambda: with_sheet(lambda _: b'<!DOCTYPE x [<!ENTITY a0 "ha">' + LAUGHS + b"]><x>&a9;</x>"),
    "utf-16 doctype": lambda: with_sheet(lambda xml: ("<!DOCTYPE x []>" + xml.decode()).encode("utf-16")),
    "cells": lambda: with_sheet(lambda xml: xml.replace(b"</row>", b"<c/>" * 1_000_000 + b"</row>", 1)),
    "depth": lambda: with_sheet(lambda _: b"<a>" * 2_000_000),
    "attributes": lambda: with_sheet(lambda _: b"<a %s/>" % b" ".join(b'a%d=""' % n for n in range(400_000))),
}


@pytest.mark.parametrize("kind", BOMBS)
def test_a_bomb_is_refused_in_bounded_memory(kind):
    bomb = BOMBS[kind]()
    tracemalloc.start()
    try:
        [(code, _)] = read(bomb)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert code in ("workbook_too_large", "workbook_damaged")
    assert peak < 45 * 2**20


def test_a_row_far_below_the_last_that_is_read_is_refused_rather_than_left_out():
    assert read(with_sheet(lambda xml: xml.replace(b'<row r="4"', b'<row r="999999999"'))) == [
        ("workbook_too_large", None)
    ]


def test_any_text_is_read_or_refused_and_what_is_read_is_clean():
    chance = random.Random(6)
    pieces = [
        *',;\t|"\n\n\r @:-(#\0\u202e',
        "Nama",
        "Username",
        "Ayu",
        "budi_s",
        "12",
        "tiktok.com/@x",
        "sep=",
        "Total",
    ]
    read_some = 0
    for _ in range(3000):
        data = "".join(chance.choices(pieces, k=chance.randint(0, 25))).encode(chance.choice(["utf-8", "utf-16"]))
        with suppress(Refused):
            for host in filter(None, (verdict.host for verdict in judged(data[: chance.choice([999, 31])]))):
                assert host.name.isprintable()
                read_some += 1
    assert read_some > 300


def test_a_mangled_workbook_is_read_or_refused():
    chance, sound = random.Random(7), workbook(Host=ROWS)

    def mangled(data):
        at = chance.randrange(len(data))
        return data[:at] + chance.choice([b"", b"9", b"<", b'"', b"\xff"]) + data[at + chance.randint(0, 2) :]

    parts = [FIRST_SHEET, "xl/workbook.xml", "xl/_rels/workbook.xml.rels"]
    files = [mangled(sound) if n % 2 else rezipped(sound, {chance.choice(parts): mangled}) for n in range(200)]
    assert {"Ayu", "workbook_damaged"} <= {read(file)[0][0] for file in files}
