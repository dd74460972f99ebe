"""static/js/presses.js, on a page whose markup the test changes as an update would."""

import pytest
from playwright.sync_api import expect

from tests.support.show import wait_until


@pytest.fixture
def stage(show, open_page):
    page, posted = open_page(f"{show.url}/perang/login"), []
    page.route("**/deed*", lambda route: posted.append(route))

    def draw(html):
        page.evaluate(
            "html => { const main = document.querySelector('main');"
            " Idiomorph.morph(main, html, {morphStyle: 'innerHTML'}); htmx.process(main) }",
            html,
        )

    def sent(count):
        wait_until(lambda: page.evaluate("1") and len(posted) >= count)
        return [route.request.post_data for route in posted]

    return page, draw, posted, sent


def row(name, rounds=1):
    return f"""<p hx-vals='{{"rounds": {rounds}}}'>
        <button hx-post="/deed" name="name" value="{name}" hx-confirm="Remove {name}?">{name}</button></p>"""


def test_a_question_keeps_its_subject_whatever_becomes_of_its_row(stage):
    page, draw, posted, sent = stage
    for count, update in enumerate((row("Budi"), "", row("Troll", rounds=2)), 1):
        draw(row("Troll") + row("Budi"))
        page.get_by_role("button", name="Troll").click()
        draw(update)
        page.locator('#confirm [value="yes"]').click()
        assert sent(count) == ["name=Troll&rounds=1"] * count
        posted[-1].fulfill(status=204)
        expect(page.locator(".htmx-request")).to_have_count(0)


def test_a_form_pressed_twice_is_sent_once_and_a_changed_one_again(stage):
    page, draw, posted, sent = stage
    draw('<form hx-post="/deed"><input name="n" value="1"><button>Buy</button></form>')
    page.get_by_role("button", name="Buy").dblclick()
    page.locator("main input").press("Enter")
    assert sent(1) == ["n=1"]
    posted[0].fulfill(status=204)
    expect(page.locator(".htmx-request")).to_have_count(0)
    page.locator("main input").fill("2")
    page.keyboard.press("Enter")
    assert sent(2) == ["n=1", "n=2"]


def test_lines_behind_an_unanswered_one_leave_as_they_were_when_pressed(stage):
    page, draw, _, sent = stage
    draw("""<form hx-post="/deed" data-queues hx-sync="this:queue all" hx-request='{"timeout": 1500}'>
        <input name="text" required></form>""")
    for line in ("maju", "Agus"):
        page.locator("main input").fill(line)
        page.keyboard.press("Enter")
    page.keyboard.type("j")
    expect(page.locator("#toast")).to_contain_text("Tidak ada jawaban")
    assert sent(2) == ["text=maju", "text=Agus"]
