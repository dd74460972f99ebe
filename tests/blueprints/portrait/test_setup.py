"""Switching, moving and sizing the layers."""

import json
from itertools import combinations

import pytest
from playwright.sync_api import expect

from blueprints.portrait.boxes import first_boxes, layers_of
from blueprints.portrait.layers import LAYERS
from games.wall.kinds import KINDS
from services.show.places import Place, Places
from tests.support.nametag import frames_until, gather
from tests.support.overlay import card_of
from tests.support.pictures import photo
from tests.support.portrait import CLEAR_AREA, FRAME, portrait_url, switch_on_every_layer
from tests.support.show import ROOT


def edges(box):
    return box.place.x, box.place.y, box.place.x + box.size[0], box.place.y + box.size[1]


def overlap(one, other):
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


@pytest.mark.parametrize("name", LAYERS)
def test_a_layer_has_its_script_and_sheet(name):
    assert all((ROOT / f"static/overlay/portrait/layers/{name}.{suffix}").is_file() for suffix in ("js", "css"))


@pytest.mark.parametrize("kind", KINDS)
def test_at_first_what_lasts_lies_apart_and_off_the_performers_and_tiktoks_controls(kind):
    lasting = {layer.name for layer in layers_of(kind) if layer.is_lasting}
    boxes = [box for box in first_boxes(kind) if box.place.on and box.name in lasting]
    header, comments = (0, 0, 1080, 240), (0, 1290, 1080, 1920)
    assert [box.name for box in boxes for area in (CLEAR_AREA, header, comments) if overlap(edges(box), area)] == []
    assert [(a.name, b.name) for a, b in combinations(boxes, 2) if overlap(edges(a), edges(b))] == []
    assert all(box.within_frame(box.place) == box.place for box in first_boxes(kind))


def test_a_place_is_kept_in_the_frame_for_its_kind_alone_through_a_restart(show):
    owner, form = show.owner(), {"layer": "goal", "x": 5000, "y": -3, "percent": 10**30, "on": "on"}
    assert owner.post("/portrait/pk/places", data=form).status_code == 204
    assert owner.post("/portrait/pk/places", data=form | {"x": "nan"}).status_code == 400
    assert owner.post("/portrait/pk/places", data=form | {"layer": "sound"}).status_code == 404
    show.restart()
    assert show.part(Places).view == {"pk": {"goal": Place(580, 0, 2.0)}}


def test_name_tags_room_is_a_layer_that_sends_nothing_while_it_is_off(show):
    owner, (creator, _) = show.owner(), gather(show, "Rani", "<b>Dimas")
    owner.post("/nametag/manage/on-air", data={"room": creator.code}).raise_for_status()
    owner.post("/portrait/wall/places", data={"layer": "nametag", "x": 0, "y": 0, "percent": 100}).raise_for_status()
    assert "Rani" not in show.client().get(portrait_url(show)).text

    with show.socket(show.wall()["overlay"] + "/stage/socket", max_queue=None) as socket:
        switch_on_every_layer(owner, "wall")
        drawn = json.loads(frames_until(socket, "Rani")[-1])
    assert drawn["layer"] == "nametag"
    assert "&lt;b&gt;Dimas" in drawn["html"]


def test_the_owner_drags_sizes_switches_and_resets_and_the_air_follows(show, open_page):
    show.put_card(card_of(3, kind="arena"))
    air, page = open_page(portrait_url(show), FRAME), open_page(show.login_link())
    page.goto(f"{show.url}/portrait")
    card, handle = air.locator("#layer-card"), page.locator('.handle[data-layer="card"]')
    expect(card).to_have_css("transform", "matrix(1, 0, 0, 1, 24, 262)")

    def drag(element, across, down):
        box, pixel = element.bounding_box(), page.locator("#phone").bounding_box()["width"] / 1080
        x, y = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + across * pixel, y + down * pixel)
        page.mouse.up()

    drag(handle, 200, 100)
    expect(card).to_have_css("transform", "matrix(1, 0, 0, 1, 224, 362)")
    drag(handle.locator(".corner"), -69, 0)
    handle.press("ArrowLeft")
    expect(card).to_have_css("transform", "matrix(0.75, 0, 0, 0.75, 216, 362)")
    expect(page.locator("#saved")).to_have_text("Tersimpan")

    page.locator('form[data-layer="siege"] [name="on"]').check()
    expect(page.frame_locator("iframe").locator(".siege .given")).to_contain_text(["8.450", "6.900"])
    expect(page.frame_locator("iframe").locator(".siege time")).to_contain_text("4")
    page.locator('form[data-layer="card"] [name="on"]').uncheck()
    expect(card).to_be_hidden()

    page.set_input_files("#own-picture", {"name": "a.png", "mimeType": "image/png", "buffer": b"no picture"})
    expect(page.locator("#unreadable")).to_be_visible()
    page.set_input_files("#own-picture", {"name": "b.png", "mimeType": "image/png", "buffer": photo()})
    expect(page.locator("#unreadable")).to_be_hidden()

    page.get_by_text("Kembalikan semula").click()
    with page.expect_navigation():
        page.locator('#confirm [value="yes"]').click()
    expect(card).to_have_css("transform", "matrix(1, 0, 0, 1, 24, 262)")
    expect(page.locator('#backdrop[src^="data:"]')).to_be_visible()
