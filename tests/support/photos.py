"""Photos as phones make them."""

import io

from PIL import Image, ImageDraw, ImageFilter, ImageFont

GPS, ORIENTATION = 0x8825, 0x0112


def photo(text="TOMATO SOUP", *, form="JPEG", sideways=False, blur=0, light=1.0, size=(900, 600)):
    picture = Image.new("RGB", size, (235, 225, 205))
    ImageDraw.Draw(picture).multiline_text((50, 80), text, "black", ImageFont.load_default(size[0] // 14))
    picture = picture.filter(ImageFilter.GaussianBlur(blur)).point(lambda level: int(level * light))
    exif, out = Image.Exif(), io.BytesIO()
    exif[GPS] = {1: "N", 2: (41.0, 52.0, 55.0)}
    if sideways:
        picture, exif[ORIENTATION] = picture.rotate(90, expand=True), 6
    picture.save(out, form, exif=exif.tobytes())
    return out.getvalue()
