from playwright.sync_api import expect

from services.live.events import Follow
from services.show.shows import Shows
from services.show.speakers import Speakers
from tests.support.chromium import PHONE
from tests.support.overlay import overlay_url, play
from tests.support.show import card
from tests.support.thanks import AYU, DIMAS, DUCK, LION, RANI, ROSE, SEKAR, YOGA, give, wav
from tests.support.waiting import wait_until

STAGE = {"width": 270, "height": 480}
LISTEN = """() => {
  window.sounded = [];
  document.getElementById("stage").addEventListener("sounded", ({ detail }) => sounded.push(detail));
}"""
# The loudest sample and the last audible second of each cue.
RENDER = """async (url) => {
  const { CUES, Player } = await import("/static/overlay/portrait/player.js");
  const heard = {};
  for (const cue of CUES) {
    const context = new OfflineAudioContext(1, 3 * 16000, 16000);
    const player = new Player(context);
    if (cue === "buzzer") await player.load(cue, url);
    player.play(cue);
    const samples = (await context.startRendering()).getChannelData(0).map(Math.abs);
    heard[cue] = [samples.reduce((a, b) => Math.max(a, b)), samples.findLastIndex((one) => one > 0.002) / 16000];
  }
  return heard;
}"""


def open_stage(show, open_page, **options):
    page = open_page(f"{overlay_url(show)}/stage", STAGE, **options)
    page.evaluate(LISTEN)
    page.mouse.click(1, 1)
    expect(page.locator("#stage")).to_have_attribute("data-link", "up")
    return page


def test_a_night_of_thanks_is_seen_once_and_heard_on_one_page(show, open_page):
    play(show, card(duration=60))
    obs = open_stage(show, open_page, user_agent="Mozilla/5.0 Chrome/103.0 OBS/28.0")
    expect(obs.locator("#stage[data-sounds]")).to_be_attached()
    other = open_stage(show, open_page)

    give(show, RANI, LION, to=AYU)
    show.part(Shows).real.play(Follow(YOGA))
    for words in ("Rani", "Lion ×1", "Ayu", "29.999"):
        expect(obs.locator(".grand[data-alert]")).to_contain_text(words)
    expect(obs.locator("#layer-follows")).to_contain_text("Yoga")
    other.reload()
    other.evaluate(LISTEN)
    other.mouse.click(1, 1)
    show.advance(1)
    expect(other.locator("#layer-supporters")).to_contain_text("29.999")
    assert other.locator("[data-alert]").count() == 0

    give(show, DIMAS, DUCK)
    show.advance(4)
    expect(other.locator("[data-alert]")).to_contain_text("Dimas")
    show.advance(53.1)
    give(show, RANI, ROSE, combo="1", end=True)  # Its scores tell the page how the scripted clock has jumped.
    obs.wait_for_function("() => sounded.includes('buzzer')")
    show.advance(2)
    obs.wait_for_function("() => sounded.includes('winner')")
    assert obs.evaluate("sounded") == ["grand", "thanks", "tick", "buzzer", "winner"]
    assert other.evaluate("sounded") == []

    obs.goto("about:blank")
    expect(other.locator("#stage[data-sounds]")).to_be_attached()
    show.owner().post("/thanks/sound/test").raise_for_status()
    other.wait_for_function("() => sounded.length")
    other.goto("about:blank")
    wait_until(lambda: show.part(Speakers).chosen is None)


def test_the_owner_uploads_a_sound_and_every_cue_is_short_and_unclipped(show, open_page):
    page = open_page(show.login_link())
    page.goto(f"{show.url}/portrait")
    row = page.locator("#cue-buzzer")
    row.locator("input").set_input_files({"name": "foto.mp3", "mimeType": "audio/mpeg", "buffer": b"not a sound"})
    expect(row.locator(".problem")).to_contain_text("“foto.mp3” bukan file suara")
    row.locator("input").set_input_files({"name": "gong.wav", "mimeType": "audio/wav", "buffer": wav(0.3)})
    expect(row).to_contain_text("gong.wav")
    heard = page.evaluate(RENDER, row.get_attribute("data-url"))
    assert all(0.1 < peak <= 1 and length < 2.5 for peak, length in heard.values()), heard
    assert 0.28 < heard["buzzer"][1] < 0.35
    page.get_by_role("button", name="Tes di overlay").click()
    expect(page.locator("#sound")).to_contain_text("Belum ada overlay tegak")  # The page's own sample does not count.


def test_a_double_tap_on_the_mcs_screen_ticks_one_gift(show, open_page):
    play(show, card())
    page = open_page(show.login_link("mc"), PHONE)
    for viewer in (RANI, DIMAS, SEKAR):
        give(show, viewer, DUCK)
    names = page.locator("#unticked .name")
    expect(names).to_have_text(["Sekar", "Dimas", "Rani"])
    page.locator("#unticked button").first.dblclick()
    expect(names).to_have_text(["Dimas", "Rani"])
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert show.part(Shows).real.big_gifts.view.count == 2
