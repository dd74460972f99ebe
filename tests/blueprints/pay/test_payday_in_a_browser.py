import re

from playwright.sync_api import expect

from tests.support.chromium import PHONE
from tests.support.pay import change_host, end_live, figures_on, owner_in_jakarta, payroll_on
from tests.support.reports import read_xlsx, rows_of
from tests.support.show import card
from tests.support.tiktok_messages import gift, user

ROSE, TIKTOK, GALAXY = 5655, 5269, 11046
AYU = {"days_worked": 3, "diamonds": 100_001, "base": 225_000, "share": 2_187_522, "bonus": 750_000}
AYU |= {"adjusted": -100_000, "pay": 3_062_522}


def give(page, reason, *hosts):
    dialog = page.locator("#assign")
    for host in hosts:
        dialog.get_by_label(host).check()
    dialog.get_by_label("Alasan").fill(reason)
    dialog.get_by_role("button", name="Berikan ke host").dblclick()
    expect(dialog).to_contain_text("Koreksi tersimpan")
    dialog.get_by_role("button", name="Tutup").press("Enter")


def follow(page, role, name):
    with page.expect_navigation():
        page.get_by_role(role, name=name, exact=True).click()


def test_from_two_lives_through_corrections_and_a_lock_to_a_payslip(show, open_page):
    owner_in_jakarta(show)
    show.put_card(card(mode="unlimited"))
    show.begin_live("1")
    show.send(gift(1, 11, ROSE, 60_000), gift(2, 12, TIKTOK, 4_000))
    show.send(gift(3, 13, GALAXY, 1_000, member=777, member_name="Ayu Cantik"))
    end_live(show)
    show.advance(86_400)
    show.begin_live("2")
    show.send(gift(4, 11, ROSE, 38_001), gift(5, user(14, "Sari"), GALAXY, 1_000, name="Galaxy"))

    page = open_page(show.login_link())
    page.locator("#feed li", has_text="Sari").get_by_role("button", name="Berikan ke…").click()
    give(page, "Kata Sari di chat", "Ayu")
    expect(page.locator("#feed li", has_text="Sari")).to_contain_text("Ayu")
    end_live(show)

    change_host(show, "Ayu", account="777")
    follow(page, "link", "Daftar Host")
    page.get_by_role("button", name="Berikan ke Ayu").click()
    give(page, "Akun baru")
    expect(page.locator("[data-offer]")).to_have_count(0)

    page.goto(f"{show.url}/reports/gifts")
    page.get_by_role("searchbox").fill("sari")
    expect(page.locator(".entry")).to_have_count(1)
    follow(page, "link", "Live 2")
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("sari")
    expect(page.locator(".entry")).to_contain_text(["Kata Sari di chat"])

    follow(page, "link", "Gaji")
    follow(page, "link", "Buat skema")
    page.get_by_label("Rupiah per hari").fill("Rp 75.000")
    page.get_by_label("Rupiah per berlian").fill("62.500")
    expect(page.locator("#example")).to_contain_text("bisa dibaca dua cara")
    page.get_by_label("Rupiah per berlian").fill("62,5")
    page.get_by_label("Persen untuk host").fill("35%")
    for row, (diamonds, rupiah) in enumerate([("50rb", "250.000"), ("100.000", "750,000")]):
        page.get_by_label("Mulai berapa berlian").nth(row).fill(diamonds)
        page.get_by_label("Bonus (rupiah)").nth(row).fill(rupiah)
    expect(page.locator("#example .total")).to_contain_text("4.587.500")
    follow(page, "button", "Simpan skema")

    page.set_viewport_size(PHONE)
    follow(page, "link", "Ayu")
    page.get_by_label("Jumlah").fill("100.0")
    unanswered = []
    page.route("**/pay/days?*", lambda route: unanswered.append(route), times=1)
    for day in ("Jumat, 15", "Rabu, 20", "Kamis, 21"):  # On a slow link.
        page.get_by_role("button", name=f"{day} Januari").click()
    unanswered[0].continue_()
    expect(page.locator(".calendar [aria-pressed=true]")).to_have_text(["16", "20", "21"])
    page.get_by_label("Jumlah").press("End")
    page.keyboard.type("00")
    page.get_by_label("Jenis").select_option("deduct")
    page.get_by_label("Catatan").fill("Kasbon")
    page.get_by_role("button", name="Simpan penyesuaian").dblclick()
    expect(page.locator("#adjustment-list li")).to_contain_text(["Kasbon"])
    expect(page.get_by_label("Jumlah")).to_have_value("")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    show.advance(20 * 86_400)
    follow(page, "link", "Gaji")
    expect(page.locator("#lock")).to_contain_text("Semuanya sudah beres")
    page.get_by_role("button", name="Kunci periode ini").click()
    follow(page, "button", "Ya, lanjutkan")
    expect(page.locator("h1")).to_contain_text("Terkunci")
    on_the_page = payroll_on(page.content())
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    with page.expect_download() as download:
        page.get_by_role("link", name="XLSX").click()
    ayu, budi, total = rows_of(read_xlsx(download.value.path().read_bytes())["Gaji"])

    follow(page, "link", "Ayu")
    follow(page, "link", "Slip gaji")
    assert (
        on_the_page["Ayu"] == figures_on(page.content()) == dict(zip(AYU, list(ayu.values())[1:8], strict=True)) == AYU
    )
    assert total["Total gaji"] == AYU["pay"] + budi["Total gaji"] == AYU["pay"] + on_the_page["Budi"]["pay"]
    assert "*Total gaji: Rp 3.062.522*" in page.get_by_label("Teks untuk WhatsApp").input_value()
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 1
