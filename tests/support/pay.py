"""Working the pages of corrections and pay as HTMX does."""

import html
import re

from msgspec.structs import replace

from services.live.events import LiveEnded
from services.show.shows import Shows

JANUARY = {"from": "2027-01-01", "to": "2027-01-31"}
SCHEME = {
    "since": "2027-01-01",
    "daily": "Rp 75.000",
    "rate": "62,5",
    "percent": "35%",
    "tier_diamonds": ["50.000", "100.000", ""],
    "tier_rupiah": ["250rb", "750,000", ""],
}


def owner_in_jakarta(show):
    """Reads English. The scripted clock starts there at 15:00 on 15 January 2027."""
    client = show.owner()
    client.cookies["language"] = "en"
    client.post("/reports/zone", data={"zone": "Asia/Jakarta"}).raise_for_status()
    return client


def end_live(show):
    show.part(Shows).real.play(LiveEnded())


def change_host(show, id, **changes):
    services = show.part(Shows).edited
    services.loop.call(
        lambda batch: services.counter.store_host(batch, replace(services.roster.working[id], **changes))
    )


def page_of(owner, path, **query):
    return owner.get(path, params=query or None, headers={"HX-Request": "false"}).raise_for_status().text


def form_in(page, action):
    """The address and hidden fields of the form that posts there."""
    address, inside = re.search(rf'<form[^>]*hx-post="({action}[^"]*)"(.*?)</form>', page, re.DOTALL).groups()
    return html.unescape(address), dict(re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', inside))


def give(owner, search, *hosts, way="hosts", reason="Asked for"):
    address, fields = form_in(owner.get("/reports/assign", params=search).text, "/reports/assign")
    return owner.post(address, data=fields | {"hosts": hosts, "way": way, "reason": reason})


def undo(owner, outcome):
    return owner.post(re.search(r'hx-post="(/reports/corrections/undo.*?)"', outcome.text)[1])


def lock(owner, dates=JANUARY):
    address, fields = form_in(page_of(owner, "/pay", **dates), "/pay/lock")
    return owner.post(address, data=fields)


def number_in(text):
    return int(re.sub(r"[^\d-]", "", text.replace("−", "-")))


def earned_on(page):
    """With what is unowned under None."""
    hosts = re.findall(r'<li data-earner="(.*?)">.*?<b>(.*?)</b>', page, re.DOTALL)
    unowned = re.search(r'data-earnings="unowned">(.*?)<', page)[1]
    return {host: number for host, shown in [*hosts, (None, unowned)] if (number := number_in(shown))}


def figures_on(page):
    return {name: number_in(shown) for name, shown in re.findall(r'data-figure="(\w+)">(.*?)<', page)}


def payroll_on(page):
    return {host: figures_on(row) for host, row in re.findall(r'<tr data-host="(.*?)">(.*?)</tr>', page, re.DOTALL)}
