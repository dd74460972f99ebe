"""Game Skor in a real browser."""

from urllib.parse import urlencode

from playwright.sync_api import expect

from services.show.shows import Shows


def open_editor(show, open_page, id="Malam", **options):
    page = open_page("about:blank", **options)
    page.request.get(show.login_link(), max_redirects=0)
    page.goto(f"{show.url}/editor/card?{urlencode({'card': id})}")
    return page


def stored(show, id="Malam"):
    return show.part(Shows).edited.cards.view[id].card


def row(page, number):
    return page.locator(".slot-row").nth(number)


def saved(page):
    expect(page.locator("#save-state")).to_have_attribute("data-state", "saved")


def order_in(page):
    return page.locator("[data-slot]").evaluate_all("slots => slots.map(slot => slot.dataset.slot)")


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end, finger=False, meanwhile=lambda: None):
    """Drags a row by its handle onto another's place. Both must fit on the screen."""
    row(page, (start + end) // 2).evaluate("row => row.scrollIntoView({block: 'center'})")
    slot = row(page, start).get_attribute("data-slot")
    (x, y), (_, goal) = middle(row(page, start).locator(".handle")), middle(row(page, end))
    touch = page.context.new_cdp_session(page) if finger else None

    def point(phase, y):
        if touch:
            points = [] if phase == "End" else [{"x": x, "y": y}]
            touch.send("Input.dispatchTouchEvent", {"type": f"touch{phase}", "touchPoints": points})
        else:
            page.mouse.move(x, y)
            {"Start": page.mouse.down, "Move": lambda: None, "End": page.mouse.up}[phase]()

    point("Start", y)
    for step in range(1, 6):
        point("Move", y + (goal - y) * step / 5)
    meanwhile()
    expect(page.locator(".slot-row:not(.sortable-fallback)").nth(end)).to_have_attribute("data-slot", slot)
    point("End", goal)
