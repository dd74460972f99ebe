import re
from functools import partial

from playwright.sync_api import expect

from connectors import discord
from games.siege.settings import HOUR, WEEK
from services.siege.outbox import Outbox
from tests.support.chromium import DESKTOP, PHONE
from tests.support.perang import (
    FIRST_SESSION,
    PASSWORD,
    SIEGE_END,
    THURSDAY,
    WEBHOOK,
    Citizen,
    declare_war,
    discord_stand_in,
    move_clock,
    stand,
    state_of,
)
from tests.support.show import Show, wait_until


class BrowserPlayer:
    """Plays by forms and buttons, in English."""

    def __init__(self, show, open_page, name, viewport=DESKTOP, **options):
        self.show, self.name = show, name
        self.page = open_page(f"{show.url}/language/en?back=/perang/", viewport, reduced_motion="reduce", **options)
        self.page.get_by_label("Name").fill(name)
        self.page.get_by_label("Password").fill(PASSWORD)
        self.press("Create my player")
        expect(self.figure(name)).to_be_visible()

    @property
    def state(self):
        return state_of(self.show).players[self.name.casefold()]

    def figure(self, name):
        return self.page.locator(f'.figure[data-name="{name}"] .figure-body')

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()
        return self.page.get_by_role("tabpanel")

    def has_news(self, tab):
        return self.page.locator(f"#tab-{tab}").evaluate("tab => getComputedStyle(tab, '::after').content") != "none"

    def press(self, label, confirm=False):
        self.page.get_by_role("button", name=label, exact=True).click()
        if confirm:
            self.page.locator('#confirm [value="yes"]').click()

    def walk(self, x, y):
        panel = self.tab("Me")
        panel.get_by_label("X", exact=True).fill(str(x))
        panel.get_by_label("Y", exact=True).fill(str(y))
        self.press("Walk")
        wait_until(lambda: self.state.order)
        self.show.advance(45)
        expect(self.page.locator("#my-cell")).to_have_text(f"{x}, {y}")

    def found_town_for_war(self, name):
        panel = self.tab("Town")
        panel.get_by_label("Town name").fill(name)
        self.press("Found a town")
        self.press("Leave peace", confirm=True)
        expect(panel).to_contain_text("Open to war")

    def defeat(self, enemy):
        self.page.get_by_label("Find me").click()
        self.figure(self.name).click()
        self.page.locator("#cell-card .occupant", has_text=enemy).get_by_role("button").click()
        expect(self.page.locator("#status")).to_contain_text(f"Attacking {enemy}")
        self.show.advance(5)
        expect(self.page.locator(f'.figure[data-name="{enemy}"]')).to_have_attribute("data-health", "0")


def test_from_founding_a_town_through_a_conquest_to_a_won_revolt_by_forms_alone(tmp_path, open_page, monkeypatch):
    monkeypatch.setattr(discord, "Pace", partial(discord.Pace, after_kills=0))  # Else each kill costs 3 seconds.
    with discord_stand_in() as channel, Show(tmp_path / "data", discord_url=channel.url) as show:
        owner = open_page(show.login_link())
        owner.goto(f"{show.url}/language/en?back=/perang/admin/")
        owner.get_by_label("Webhook URL").fill(WEBHOOK)
        owner.get_by_label("Webhook URL").press("Enter")
        owner.get_by_role("button", name="Send a test").click()
        expect(owner.locator("#discord")).to_contain_text("Last posted")
        owner.close()

        ayu, citra = BrowserPlayer(show, open_page, "Ayu"), BrowserPlayer(show, open_page, "Citra", PHONE)
        for person, row, town in ((ayu, 14, "Aceh"), (citra, 20, "Cepu")):
            person.walk(6, row)
            person.found_town_for_war(town)
        ayu.tab("Nation").get_by_label("Nation name").fill("Utara")
        ayu.press("Found a nation")

        for week, attacker, defender, declare, result in (
            (0, ayu, citra, "Plant the banner", "Utara wins the siege of Cepu"),
            (WEEK, citra, ayu, "Start the revolt", "Cepu is free again."),
        ):
            for person in (attacker, defender):
                if person.state.cell != (7, 20):
                    person.walk(7, 20)
            expect(attacker.tab("Siege")).to_contain_text(re.compile(r"Only on Thursday: in \d days"))
            move_clock(show, THURSDAY + week)
            attacker.press(declare)
            expect(defender.tab("Siege")).to_contain_text("You defend")
            move_clock(show, FIRST_SESSION + week)
            expect(defender.tab("Chat")).to_contain_text("closed for the battle until")
            attacker.defeat(defender.name)
            expect(attacker.page.locator("#kills li")).to_contain_text([defender.name])
            move_clock(show, SIEGE_END + week)
            expect(defender.page.locator("#herald")).to_have_text(result)
            expect(defender.page.locator("#scores")).to_contain_text("won")
            if attacker is ayu:
                ayu.press("Capture Cepu")
                expect(citra.tab("Town")).to_contain_text("Occupied")

        expect(citra.tab("Town")).to_contain_text("Immune")
        expect(citra.tab("Nation")).to_contain_text("You are in no nation yet")
        citra.page.get_by_role("link", name="Sieges", exact=True).click()
        citra.page.get_by_role("link", name="Revolt of Cepu").click()
        expect(citra.page.locator("#result")).to_have_text("Cepu is free again.")

        wait_until(lambda: show.part(Outbox).view.waiting == 0)
        sessions = [f"Session {number} at Cepu is over" for number in range(1, 8)]
        assert [post.partition("\n")[0].partition(" ")[2].strip("*") for post in channel.posts] == [
            "This is a test from Panggung. News of every siege will appear here.",
            *["Utara besieges Cepu!", "Ayu defeated Citra · Cepu", *sessions, "Utara wins the siege of Cepu"],
            "Utara occupies Cepu.",
            *["Cepu revolts against Utara!", "Citra defeated Ayu · Cepu", *sessions, "Cepu wins the siege of Cepu"],
        ]


def test_the_command_line_completes_recalls_and_keeps_a_refused_line(show, open_page):
    page = BrowserPlayer(show, open_page, "Ayu").page
    line = page.get_by_label("Command line")
    line.fill("/shop buy gl")
    expect(page.get_by_role("option", name="/shop buy glass")).to_be_visible()
    line.press("Tab")
    slow = []
    page.route("**/suggestions?word=*60", lambda route: slow.append(route))
    with page.expect_request("**/suggestions?word=*60"):
        line.press_sequentially("60")
    line.press("Enter")
    expect(page.locator("#belongings")).to_contain_text("Glass × 60")
    expect(line).to_have_value("")
    slow[0].fulfill(body='<li id="late" role="option" data-text="/shop buy glass 6">late</li>')
    expect(page.locator("#late")).to_be_attached()
    expect(page.locator("#suggestions")).to_be_hidden()
    line.press("ArrowUp")
    line.press("Enter")
    expect(page.locator("#console .problem")).to_have_text("Not enough coins: you have 40.")
    expect(line).to_have_value("/shop buy glass 60")


def test_updates_keep_what_was_typed_lines_come_once_and_a_closed_channel_stays_chosen(show, open_page):
    ayu, budi = BrowserPlayer(show, open_page, "Ayu"), Citizen(show, "Budi", (1, 1))
    budi.do("/t new Bima")
    ayu.tab("Nation").get_by_label("Nation name").fill("Utara")
    ayu.tab("Chat").get_by_role("radio", name="Town").check()
    budi.do("/t invite Ayu")
    wait_until(lambda: ayu.has_news("town"))
    assert not ayu.has_news("nation")
    ayu.tab("Town")
    ayu.press("Join Bima")
    expect(ayu.tab("Nation")).to_contain_text("Only your mayor, Budi")
    expect(ayu.page.get_by_label("Nation name")).to_have_value("Utara")

    chat = ayu.tab("Chat")
    for count, text in enumerate(["satu", "dua", "tiga"], 1):
        budi.do(f"/tc {text}")
        expect(chat.locator("#chat-lines > li")).to_have_count(count)
    budi.do("/t kick Ayu")
    expect(chat.locator("#channel-tc")).to_have_class(re.compile("is-closed"))
    chat.get_by_role("textbox").fill("rahasia")
    chat.get_by_role("button", name="Send").click()
    expect(chat.locator(".problem")).to_contain_text("You have no town yet")


def test_a_phone_pans_pinches_and_walks_by_two_taps(show, open_page):
    ayu = BrowserPlayer(show, open_page, "Ayu", PHONE, has_touch=True)
    page, (x, y) = ayu.page, ayu.state.cell
    touches = page.context.new_cdp_session(page)

    def gesture(*frames):
        for kind, points in zip(["touchStart", *["touchMove"] * (len(frames) - 1)], frames, strict=True):
            fingers = [{"x": across, "y": down, "id": n} for n, (across, down) in enumerate(points)]
            touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        touches.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def board():
        return page.locator("#board").bounding_box()

    before = board()
    gesture([(150, 300)], [(120, 300)], [(110, 300)])
    wait_until(lambda: board()["x"] == before["x"] - 40)
    gesture([(150, 300), (190, 300)], [(145, 300), (195, 300)], [(140, 300), (200, 300)])
    wait_until(lambda: board()["width"] > before["width"] * 1.4)

    box = board()
    spot = box["x"] + (x + 1.5) * box["width"] / 48, box["y"] + (y + 0.5) * box["width"] / 48
    page.touchscreen.tap(*spot)
    expect(page.locator("#cell-card")).to_contain_text(f"Wilderness {x + 1}, {y}")
    page.touchscreen.tap(*spot)
    expect(page.locator("#status")).to_contain_text(f"Walking to {x + 1}, {y}")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_an_enemy_is_walked_up_to_and_attacked_from_the_map_or_the_card_but_only_in_a_session(show, open_page):
    _, citra = declare_war(show)
    name = "Wiryawan_Kusumah"  # As long as a name may be.
    guard = BrowserPlayer(show, open_page, name, PHONE)
    page, status = guard.page, guard.page.locator("#status")
    citra.do(f"/t invite {name}")
    guard.tab("Town")
    guard.press("Join Cepu")
    wait_until(lambda: guard.state.town)
    citra.do(f"/t rank add {name} guard")
    stand(show, name, (23, 22))
    expect(page.locator(".figure.is-enemy")).to_have_count(1)

    guard.figure("Ayu").click()
    attack = page.locator("#cell-card").get_by_role("button", name="Attack")
    expect(attack).to_be_disabled()
    assert guard.state.order is None

    move_clock(show, FIRST_SESSION)
    for target in (attack, guard.figure("Ayu")):
        stand(show, name, (23, 22))
        expect(page.locator("#my-cell")).to_have_text("23, 22")
        target.click()
        expect(status).to_contain_text("Walking to 21, 20")
        show.advance(1)
        expect(status).to_contain_text("Attacking Ayu")
        assert status.evaluate("bar => bar.scrollHeight <= bar.clientHeight")
        guard.press("Stop")
        wait_until(lambda: guard.state.order is None)


def test_the_list_of_sieges_follows_the_war_and_an_old_chat_line_shows_its_day(show, open_page):
    king, _ = declare_war(show)
    king.do("kemarin")
    move_clock(show, FIRST_SESSION)
    page = BrowserPlayer(show, open_page, "Wati", timezone_id="Asia/Jakarta").page
    expect(page.locator("#chat-lines time")).to_have_text(re.compile("Thu,? 21 Jan, 12:00"))

    page.clock.install()
    page.get_by_role("link", name="Sieges", exact=True).click()
    expect(page.locator("#sieges .score-card")).to_contain_text("Session 1")
    move_clock(show, SIEGE_END)
    page.clock.fast_forward(5000)
    expect(page.locator("#sieges .score-card")).to_contain_text("Cepu won")


def test_the_line_speaks_in_the_chosen_channel_after_a_reload_and_on_a_slow_link(show, open_page):
    ayu = BrowserPlayer(show, open_page, "Ayu", PHONE)
    page, line = ayu.page, ayu.page.get_by_label("Command line")
    page.get_by_role("button", name="Buy", exact=True).dblclick(delay=120)
    ayu.found_town_for_war("Aceh")
    ayu.tab("Chat").get_by_role("radio", name="Town").check()
    page.reload()
    expect(page.locator("#line-channel")).to_have_text("Town")
    expect(ayu.figure("Ayu")).to_be_visible()
    slow = []
    page.route("**/command", lambda route: slow.append(route), times=1)
    for text in ("maju", "serang Agus"):
        line.press_sequentially(text)
        line.press("Enter")
    line.press("j")
    slow[0].continue_()
    expect(page.locator("#chat-lines .channel-tc > [dir]")).to_have_text(["maju", "serang Agus"])
    expect(line).to_have_value("j")
    assert ayu.state.coins == 99
    page.evaluate(
        "wait => document.querySelector('#status').insertAdjacentHTML('afterend', wait)",
        f'<time id="wait" data-in="{show.clock.now() + 67.5 * HOUR:.0f}"></time>',
    )
    expect(page.locator("#wait")).to_have_text("in 2 days 19 hours")
