"""The portrait overlay, for its tests, bench and pictures."""

import io

from PIL import Image

from blueprints.portrait.boxes import first_boxes
from tests.support.overlay import overlay_url

FRAME = {"width": 1080, "height": 1920}
CLEAR_AREA = (300, 640, 1080, 1280)


def portrait_url(show):
    return overlay_url(show) + "/stage"


def switch_on_every_layer(owner, kind):
    for box in first_boxes(kind):
        form = {"layer": box.name, "x": box.place.x, "y": box.place.y, "percent": 100, "on": "on"}
        owner.post(f"/portrait/{kind}/places", data=form).raise_for_status()


def covered(page):
    """A mask of the pixels that hide any of the camera's picture."""
    picture = Image.open(io.BytesIO(page.screenshot(omit_background=True))).convert("RGBA")
    return picture.getchannel("A").point(lambda alpha: 255 * (alpha > 0))


def share_of(mask):
    return mask.histogram()[255] / (mask.width * mask.height)
