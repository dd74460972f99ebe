from playwright.sync_api import expect

from tests.support.chromium import PHONE
from tests.support.pictures import photo
from tests.support.show import card
from tests.support.tiktok_messages import gift


def open_roster(show, open_page, **options):
    page = open_page(show.login_link(), **options)
    page.get_by_role("link", name="Daftar Host").click()
    page.wait_for_url("**/hosts")
    return page


def file(name, data):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def test_a_host_is_added_given_a_photo_renamed_and_deleted_on_a_phone(show, open_page, tmp_path):
    (video := tmp_path / "video.mp4").write_bytes(bytes(21 * 2**20))
    page = open_roster(show, open_page, viewport=PHONE)
    page.get_by_label("Nama host").fill("Ayu")
    page.get_by_role("button", name="Tambah Host").click()
    expect(page.get_by_label("Nama host")).to_have_value("")
    page.locator("#hosts .host").click()
    sheet = page.locator("#sheet")
    sheet.get_by_label("Nama host").fill("Ayu Lestari")

    sheet.get_by_label("Unggah foto").set_input_files(file("catatan.txt", b"halo"))
    expect(sheet.locator("#photo .problem")).to_contain_text("“catatan.txt” bukan gambar")
    sheet.get_by_label("Unggah foto").set_input_files(video)
    expect(sheet.locator("#photo .problem")).to_have_text("“video.mp4” terlalu besar. Batasnya 20 MB.")
    sheet.get_by_label("Unggah foto").set_input_files(file("ayu.png", photo()))
    expect(sheet.locator("img.avatar")).to_have_js_property("naturalWidth", 256)
    sheet.get_by_role("button", name="Simpan").click()

    expect(sheet).to_be_hidden()
    expect(page.locator("#hosts .host")).to_contain_text("Ayu Lestari")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    page.locator("#hosts .host").click()
    sheet.get_by_role("button", name="Hapus host").click()
    page.get_by_role("button", name="Ya, lanjutkan").click()
    expect(page.get_by_text("Belum ada host")).to_be_visible()


def test_berandas_warning_leads_to_a_link_in_one_click(show, open_page):
    step = card(mode="unlimited")
    show.put_card(step | {"slots": [slot | {"account": None} for slot in step["slots"]]})
    show.begin_live()
    page = open_page(show.login_link())

    show.send(gift(1, gift=99, member=71, member_name="Ayu ✨"), gift(2, gift=99, member=72, member_name="Si Bos"))
    page.get_by_role("link", name="Tautkan sekarang").click()
    page.get_by_role("button", name="Tautkan ke Ayu").click()
    expect(page.locator("#offers li")).to_have_count(1)
    page.get_by_role("button", name="Pilih host…").click()
    page.locator("#sheet").get_by_role("button", name="Budi").click()

    expect(page.locator("#offers")).to_be_hidden()
    show.send(gift(3, gift=99, diamonds=5, member=71), gift(4, gift=99, diamonds=7, member=72))
    assert show.wall()["hosts"] == {"Ayu": 5, "Budi": 7}


def test_a_file_is_previewed_and_imported_and_typing_withdraws_an_older_preview(show, open_page):
    page = open_roster(show, open_page)
    page.get_by_role("button", name="Impor host").click()
    page.locator("#pasted").fill("Citra @citra")
    page.get_by_role("button", name="Lihat pratinjau").click()
    expect(page.locator("#preview")).to_contain_text("Impor 1 host")
    page.locator("#pasted").fill("Citra @citra2")
    expect(page.locator("#preview")).to_be_empty()

    page.get_by_label("Pilih file CSV").set_input_files(
        file("host.csv", "Ayu;@ayu\r\nRené;@rene\r\nAdmin;\r\nOki;@o ki".encode("cp1252"))
    )
    expect(page.locator(".verdict.bad")).to_contain_text("Baris 4")
    page.get_by_role("group", name="Baris 3").get_by_role("checkbox").uncheck()
    page.get_by_role("group", name="Baris 4").get_by_label("TikTok").fill("@oki")
    expect(page.locator(".verdict.bad")).to_have_count(0)
    page.get_by_role("button", name="Impor 3 host").click()

    expect(page.locator("#sheet")).to_be_hidden()
    expect(page.locator("#hosts strong")).to_have_text(["Ayu", "René", "Oki"])

    page.get_by_role("switch", name="René").dblclick(delay=80)
    expect(page.locator("#hosts .away strong")).to_have_text(["René"])
