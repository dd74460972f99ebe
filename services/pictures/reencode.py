"""Turns any picture into a small WebP of our own making, with nothing of the original but its pixels."""

import threading
from io import BytesIO
from typing import TYPE_CHECKING

from games.refusal import Refused

if TYPE_CHECKING:
    from PIL.Image import Image

SIDE = 256
MAX_UPLOAD_BYTES = 20 * 2**20
MAX_MEGAPIXELS = 17
MAX_CAMERA_MEGAPIXELS = 80  # A camera's JPEG is decoded at an eighth of its size.

_READ = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "AVIF")
_NOT_READ = {
    "HEIC": (b"ftyphei", b"ftyphev", b"ftypmif1", b"ftypmsf1"),
    "TIFF": (b"II*\0", b"MM\0*"),
    "SVG": (b"<svg",),
    "PSD": (b"8BPS",),
    "PDF": (b"%PDF",),
}
_one_at_a_time = threading.Lock()  # Bounds the memory that decoding takes.


def reencode(data: bytes, *, square: bool) -> bytes:
    """Refuses `not_a_picture`, `picture_format`, `picture_damaged` and `too_many_pixels`."""
    from PIL import Image, ImageOps, UnidentifiedImageError

    with _one_at_a_time:
        try:
            picture = _decode(data)
        except Refused:
            raise
        except Image.DecompressionBombError as error:
            raise Refused("too_many_pixels", most=MAX_CAMERA_MEGAPIXELS) from error
        except UnidentifiedImageError as error:
            raise _why_unknown(data) from error
        except Exception as error:  # Pillow's decoders raise many kinds for broken data.
            raise Refused("picture_damaged") from error
    if square:
        side = min(SIDE, *picture.size)
        picture = ImageOps.fit(picture, (side, side), Image.Resampling.LANCZOS, centering=(0.5, 0.3))  # Faces sit high.
    picture.thumbnail((SIDE, SIDE), Image.Resampling.LANCZOS)
    picture.info.clear()
    encoded = BytesIO()
    picture.save(encoded, "WEBP", quality=88, method=2)
    return encoded.getvalue()


def _decode(data: bytes) -> "Image":
    """Upright, in RGBA, and not much larger than is needed."""
    from PIL import Image, ImageOps

    picture: Image.Image = Image.open(BytesIO(data), formats=_READ)
    from_camera = picture.format in ("JPEG", "MPO") and not picture.info.get("progressive")
    most = MAX_CAMERA_MEGAPIXELS if from_camera else MAX_MEGAPIXELS
    if picture.width * picture.height > most * 1_000_000:
        raise Refused("too_many_pixels", most=most)
    picture.draft(None, (2 * SIDE, 2 * SIDE))
    if picture.mode.startswith("I"):
        picture = picture.point(lambda grey: grey / 256)  # Converting alone would clip 16 bits to white.
    if picture.mode not in ("RGB", "RGBA") or "transparency" in picture.info:
        picture = picture.convert("RGBA")
    picture = picture.reduce(max(1, min(picture.size) // (2 * SIDE)))
    return ImageOps.exif_transpose(picture).convert("RGBA")


def _why_unknown(data: bytes) -> Refused:
    for name, marks in _NOT_READ.items():
        if any(mark in data[: 512 if name == "SVG" else 12] for mark in marks):
            return Refused("picture_format", format=name)
    return Refused("not_a_picture")
