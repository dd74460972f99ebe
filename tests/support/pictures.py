"""Made-up photos."""

from io import BytesIO

from PIL import Image


def photo(colour="red", size=(400, 300), format="PNG", mode="RGB", **options):
    return encoded(Image.new(mode, size, colour), format, **options)


def encoded(picture, format="PNG", **options):
    file = BytesIO()
    picture.save(file, format, **options)
    return file.getvalue()


def opened(data):
    return Image.open(BytesIO(data))
