"""static/logo.svg as a bitmap, for the tray and the installer."""

from PIL import Image, ImageDraw, ImageOps

SIZE = 256
_UNIT = 32  # Pixels to one unit of the logo's 32, before it is scaled down to smooth its edges.


def draw_icon() -> Image.Image:
    side = 32 * _UNIT
    downwards = Image.linear_gradient("L").resize((side, side))
    diagonal = Image.blend(downwards, downwards.transpose(Image.Transpose.TRANSPOSE), 0.5)
    icon = ImageOps.colorize(diagonal, "#7a3cf0", "#e0357f")

    beam = Image.new("L", icon.size)
    ImageDraw.Draw(beam).polygon([(x * _UNIT, y * _UNIT) for x, y in ((14, 5), (18, 5), (25, 23), (7, 23))], 255)
    fading = Image.composite(downwards.point(lambda depth: min(255, 305 - depth * 4 // 3)), beam, beam)
    icon.paste(ImageOps.colorize(downwards, "#fff3c9", "#ffb323"), mask=fading)
    ImageDraw.Draw(icon).ellipse([edge * _UNIT for edge in (7, 20.5, 25, 26.5)], "#ffd36b")

    outline = Image.new("L", icon.size)
    ImageDraw.Draw(outline).rounded_rectangle((0, 0, side, side), 9 * _UNIT, 255)
    icon.putalpha(outline)
    return icon.resize((SIZE, SIZE), Image.Resampling.LANCZOS)
