import html
import json
import re

from services.access import Access
from tests.support.show import Show


def new_link(owner, **form):
    return html.unescape(re.search(r'href="[^"]*(/login/[^"]+)"', owner.post("/remote/pairing", data=form).text)[1])


def test_a_qr_code_pairs_a_remote_unless_the_owner_chooses_otherwise(show):
    owner = show.owner()
    for form, home in (({}, "/remote"), ({"role": "mc"}, "/mc"), ({"role": "owner"}, "/")):
        phone = show.client()
        assert phone.get(new_link(owner, **form)).headers["Location"] == home
        assert phone.get("/settings").status_code == (200 if home == "/" else 403)
        assert phone.get("/").headers.get("Location", "/") == home


def test_revoking_a_device_voids_the_links_that_it_made(show):
    first, second = show.owner(), show.owner()
    kept, voided = new_link(first), new_link(second)
    first.delete(f"/settings/devices/{show.part(Access).devices[1].id}")
    assert show.client().get(voided).status_code == 409
    assert show.client().get(kept).status_code == 302


def test_a_new_link_changes_a_remotes_role_but_never_an_owners(show):
    owner, phone = show.owner(), show.client()
    link = new_link(owner)
    owner.get(link)
    phone.get(link)
    assert phone.get(link).headers["Location"] == "/remote"
    phone.get(new_link(owner, role="mc"))
    assert [device.role for device in show.part(Access).devices] == ["owner", "mc"]


def test_a_device_paired_before_there_were_roles_is_an_owner(show):
    owner = show.owner()
    show.stop()
    keys = json.loads((show.data / "keys.json").read_text("utf-8"))
    del keys["devices"][0]["role"]
    (show.data / "keys.json").write_text(json.dumps(keys), "utf-8")
    show.start()
    assert owner.get("/settings").status_code == 200


def test_a_used_qr_code_leaves_the_screen(tmp_path, open_page):
    with Show(tmp_path / "shared", share=True) as show:
        page = open_page(show.login_link())
        page.goto(f"{show.url}/settings")
        page.select_option("#pairing select", "mc")
        page.click("#pairing button")
        show.client().get("/login/" + page.get_attribute("#pairing a", "href").rpartition("/")[2])
        page.wait_for_selector("#pairing .qr", state="detached")
        page.wait_for_selector("#devices :text('Layar MC')")
        page.click("#pairing button")
        page.click("#pairing [name=hide]")
        page.wait_for_selector("#pairing .qr", state="detached")
