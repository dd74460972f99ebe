"""The browser tests rely on a used tab being as good as a new one."""

from tests.support.chromium import DESKTOP, PHONE

TRACES = """() => ["a" in localStorage, "a" in sessionStorage, innerWidth, "planted" in window,
  matchMedia("(prefers-reduced-motion)").matches]"""


def test_a_tab_comes_back_with_nothing_of_its_last_use(show, tabs):
    used = tabs.lend(PHONE, "reduce")
    used.goto(show.login_link())
    used.evaluate("localStorage.a = sessionStorage.a = 1")
    used.route("**/*", lambda route: route.abort())
    tabs.take_back()

    again = tabs.lend()
    assert again.goto(show.url).status == 401
    assert again.evaluate(TRACES) == [False, False, DESKTOP["width"], False, False]
    assert again is used or not show.url.endswith(f":{show.usual_port}")

    again.add_init_script("window.planted = 1")
    tabs.take_back()
    assert again.is_closed()
