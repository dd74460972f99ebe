import re

from playwright.sync_api import expect

from tests.support.show import Show, card
from tests.support.tiktok_messages import chat, gift, user
from tests.support.tiktok_stand_in import StandIn
from tests.support.waiting import wait_until

PHONE = {"width": 360, "height": 640}


def test_viewers_fight_a_siege_from_the_comments_to_its_result(tmp_path, open_page):
    with StandIn() as tiktok, Show(tmp_path / "data", tiktok_url=tiktok.url) as show:
        show.put_card(card("Ayu", "Budi"))
        tiktok.go_live()
        show.connect()
        owner = open_page(show.login_link())
        owner.locator("#blitz-set-up").click()
        with owner.expect_response("**/kilat/setup"):
            owner.select_option("[name=attack]", "Ayu")
        owner.locator("#blitz-start").dblclick()
        stage = open_page(show.url + show.wall()["overlay"] + "/stage", PHONE)
        expect(stage.locator(".joining")).to_contain_text("Ketik merah atau biru")
        expect(stage.locator(".soldier.bot")).to_have_count(8)

        reds = [chat("MERAH!! 🔥", user(100 + n, f"<b>Rina {n}"), id=10 + n) for n in range(12)]
        tiktok.push(chat("bajunya biru ya", 21, id=1), *reds, chat("biru", 100, id=2), chat("blue", 22, id=3))
        rina = stage.locator('[data-viewer="100"]')
        expect(stage.locator('[data-side="defence"]')).to_have_attribute("data-viewer", "22")
        expect(stage.locator('[data-viewer][data-side="attack"]')).to_have_count(12)
        expect(stage.locator(".soldier.bot")).to_have_count(3)
        expect(rina.locator(".nameplate")).to_have_text("<b>Rina 0")
        expect(rina.locator(".mug i")).to_have_css("background-image", re.compile("/pictures/"))

        tiktok.push(chat("jaga", 100, id=4), gift(5, 100, 7934, 100))
        expect(rina).to_contain_class("shielded")
        show.advance(30)
        expect(rina).to_contain_class("guard")
        expect(stage.locator(".siege-clock")).to_have_text("2:50Sesi 1/3")
        owner.locator("#blitz-pause").click()
        expect(stage.locator(".callout")).to_have_text("Dijeda")
        owner.locator("#blitz-resume").click()
        expect(stage.locator(".callout")).to_be_hidden()
        stage.reload()
        expect(rina).to_have_count(1)

        show.advance(554)
        expect(stage.locator(".outcome > b")).to_have_text("Ayu menang!")
        expect(stage.locator(".best:visible > b")).to_have_text([re.compile("<b>Rina")] * 3)
        points = show.api.get("/api/v1/blitz").json()["attack"]["points"]
        expect(stage.locator(".camp.attack .points")).to_have_text(f"{points:,}".replace(",", "."))
        expect(owner.locator("#blitz-score")).to_contain_text("Ayu menang")
        assert show.wall()["earned"] == {"Ayu": 100}

        show.advance(45)
        expect(stage.locator(".blitz")).to_have_count(0)
        expect(stage.locator('[data-slot="a"]')).to_be_visible()


def test_only_the_latest_three_givers_are_lit(tmp_path, open_page):
    with StandIn() as tiktok, Show(tmp_path / "data", tiktok_url=tiktok.url) as show:
        show.put_card(card("Ayu", "Budi"))
        tiktok.go_live()
        show.connect()
        show.api.post("/api/v1/blitz", json={}).raise_for_status()
        givers = range(100, 105)
        tiktok.push(*(chat("merah", giver, id=giver) for giver in givers))
        wait_until(lambda: show.api.get("/api/v1/blitz").json()["attack"]["enlisted"] == len(givers))
        stage = open_page("about:blank", PHONE)
        stage.clock.install(time=0)
        stage.clock.pause_at(3600)
        stage.goto(show.url + show.wall()["overlay"] + "/stage")
        expect(stage.locator(".soldier[data-viewer]")).to_have_count(len(givers))

        for giver in givers:
            tiktok.push(gift(1000 + giver, giver, 7934, 1))
            expect(stage.locator(f'.soldier[data-viewer="{giver}"]')).to_contain_class("shielded")
        stage.clock.run_for(500)
        lit = stage.locator(".soldier.lit").evaluate_all("all => all.map(one => one.dataset.viewer)")
        assert sorted(lit) == ["102", "103", "104"]
