import random

import pytest
from PIL import Image

from games.refusal import Refused
from services.pictures.reencode import SIDE, reencode
from tests.support.pictures import encoded, opened, photo


def refusal(data):
    with pytest.raises(Refused) as caught:
        reencode(data, square=True)
    return caught.value.code, *caught.value.details.values()


@pytest.mark.parametrize(
    ("format", "mode", "colour"),
    [
        *((format, "RGB", (128, 128, 128)) for format in ("JPEG", "PNG", "WEBP", "GIF", "BMP", "AVIF")),
        ("JPEG", "CMYK", (0, 0, 0, 127)),
        ("JPEG", "L", 128),
        ("PNG", "LA", (128, 255)),
        ("PNG", "I;16", 128 * 256),
    ],
)
def test_any_common_picture_becomes_a_small_square_webp_of_the_same_colour(format, mode, colour):
    avatar = opened(reencode(photo(colour, (1200, 1100), format, mode), square=True))

    assert (avatar.format, avatar.size) == ("WEBP", (SIDE, SIDE))
    assert avatar.convert("RGB").getpixel((9, 9)) == pytest.approx((128, 128, 128), abs=4)


def test_a_phone_photo_is_turned_upright_and_loses_its_metadata():
    sideways = Image.new("RGB", (4000, 3000), "blue")
    sideways.paste("red", (0, 0, 2000, 3000))
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "Ponsel Rahasia"})

    data = reencode(encoded(sideways, "JPEG", exif=exif), square=True)

    avatar = opened(data).convert("RGB")
    assert avatar.getpixel((SIDE - 9, 9)) == pytest.approx((255, 0, 0), abs=8)
    assert avatar.getpixel((9, SIDE - 9)) == pytest.approx((0, 0, 255), abs=8)
    assert b"Rahasia" not in data


def test_a_sticker_keeps_its_shape_and_its_transparency():
    sticker = opened(reencode(photo((255, 0, 0, 0), (512, 256), mode="RGBA"), square=False))
    assert (sticker.size, sticker.getpixel((5, 5))[3]) == ((SIDE, SIDE // 2), 0)


def test_what_cannot_be_read_is_refused_with_its_cause():
    assert refusal(b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(99)) == ("picture_format", "HEIC")
    assert refusal(b'<?xml version="1.0"?><svg onload="alert(1)"/>') == ("picture_format", "SVG")
    assert refusal(photo(format="TIFF")) == ("picture_format", "TIFF")
    assert refusal(b"Nama,Username") == refusal(b"") == ("not_a_picture",)
    assert refusal(photo()[:200]) == ("picture_damaged",)


def test_a_small_file_of_very_many_pixels_is_refused():
    assert refusal(photo(0, (5000, 5000), mode="1")) == ("too_many_pixels", 17)
    assert refusal(photo(0, (20_000, 10_000), mode="1"))[0] == "too_many_pixels"


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "GIF", "BMP"])
def test_a_mangled_picture_is_read_or_refused(format):
    chance, original = random.Random(format), photo(size=(40, 30), format=format)
    for _ in range(60):
        data = bytearray(original)
        for _ in range(chance.randint(1, 4)):
            data[chance.randrange(min(len(data), 200))] = chance.randrange(256)
        try:
            assert max(opened(reencode(bytes(data), square=chance.random() < 0.5)).size) <= SIDE
        except Refused:
            continue
