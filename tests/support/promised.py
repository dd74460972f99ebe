"""What a program, a paired device and a spreadsheet's reader get from a release's backup.

A release runs `answers_from` itself, to record its answers.json.
"""

import csv
import io
import json
import re
import shutil
from contextlib import contextmanager
from unittest.mock import patch

from click.testing import CliRunner

from cli import panggung
from connectors.tiktok.link import TikTokLink
from runtime.clock import ScriptedClock
from tests.support.reports import hosts_on, read_xlsx, totals_on
from tests.support.show import Show, card
from tests.support.tiktok_messages import gift

REQUESTS = [
    ("POST", "wall/pause", None),
    ("POST", "wall/end", {"rounds": 0}),
    ("POST", "cards/x/air", None),
    ("POST", "cards/Arena/air", None),
    *[("POST", "wall/end", {"debounce": 2})] * 2,
    ("POST", "live", {"handle": "!!"}),
    ("POST", "live", {}),
    ("PUT", "wall/card", card(duration=1)),
    ("PUT", "wall/card", card("Baru", "Mas Budi")),
    ("POST", "wall/start", None),
    ("GET", "cards", None),
]


@contextmanager
def restored(release, data):
    """Yields the show, at the moment of the backup, and what its browsers held, with a client for each."""
    data.mkdir()
    shutil.copyfile(release / "keys.json", data / "keys.json")
    outcome = CliRunner().invoke(panggung, ["restore", str(release / "backup.panggung"), "--data", str(data)])
    assert outcome.exit_code == 0, outcome.output
    browsers = json.loads((release / "browsers.json").read_text("utf-8"))
    # The real link would fail in its own time, and change the answers.
    with patch.object(TikTokLink, "connect"), Show(data, ScriptedClock(browsers["now"])) as show:
        yield show, browsers, {who: show.client(cookies=jar) for who, jar in browsers["cookies"].items()}


def answers_from(release, data):
    with restored(release, data) as (show, browsers, clients):
        answers = {"pages": _pages(clients, browsers["room"]), "wall": _rest_of_the_round(show)}
        return answers | _reports(clients["owner"], browsers["csrf"]) | {"api": [_ask(show, *one) for one in REQUESTS]}


def _pages(clients, room):
    overlays = [f"{game}/overlay/made-up-overlay-key" for game in ("", "/nametag", "/perang")]
    paths = ["/", "/remote", "/settings", "/perang/", *overlays]
    photos = set(re.findall(r"/pictures/[\w.]+", clients["owner"].get("/hosts").text))
    return {
        "open to": {who: [path for path in paths if client.get(path).is_success] for who, client in clients.items()},
        "in the room": [who for who, client in clients.items() if f"{room}/leave" in client.get(room).text],
        "photos": {path: len(clients["owner"].get(path).content) for path in sorted(photos)},
    }


def _rest_of_the_round(show):
    def look():
        wall = show.wall()
        return wall | {"on air": re.findall(r'data-(?:slot|votes)="[^"]*"', show.client().get(wall["overlay"]).text)}

    looks = [look()]
    show.send(gift(90001, 13, count=6, group=9), gift(90002, 13, count=9, group=9, end=True), gift(90003, 12, 42, 10))
    looks.append(look())
    show.advance(40)
    looks.append(look())
    show.api.delete("/api/v1/live").raise_for_status()
    return looks


def _reports(owner, csrf):
    owner.post("/reports/zone", data={"zone": "Asia/Makassar"}, headers={"X-CSRFToken": csrf, "HX-Request": "true"})
    paths = ["?from=2027-01-01&to=2027-01-31", *(f"/{of}/{n}" for of in ("lives", "rounds") for n in range(1, 5))]
    pages = {path: owner.get(f"/reports{path}").text for path in paths}
    tables = {sheet.title: list(sheet.values) for sheet in read_xlsx(owner.get("/reports/report.xlsx").content)}
    for name in ("gifts.csv", "hosts.csv"):
        text = owner.get(f"/reports/lives/1/{name}?lang=en").content.decode("utf-16")
        tables[name] = list(csv.reader(io.StringIO(text, newline=""), dialect=csv.excel_tab))
    figures = {path: [totals_on(page), hosts_on(page)] for path, page in pages.items()}
    return {"figures": figures, "tables": json.loads(json.dumps(tables, default=str))}


def _ask(show, method, path, body):
    answer = show.api.request(method, f"/api/v1/{path}", json=body)
    return answer.json() | {"status": answer.status_code, "message": None}
