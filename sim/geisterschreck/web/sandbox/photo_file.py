"""Reading a photo as cameras, phones and editors save it."""

import io
import struct
import warnings
from contextlib import suppress

from PIL import ExifTags, Image, ImageCms, ImageOps

from geisterschreck.errors import InputError
from geisterschreck.messages import Message

_MOST_PIXELS, _KEPT_PIXELS = 120_000_000, 2000


def read_photo(name: str, content: bytes) -> Image.Image:
    """Read a photo in sRGB, turned as its EXIF says and no larger than is of use."""
    from pillow_heif import register_heif_opener

    register_heif_opener()
    try:
        with warnings.catch_warnings(action="ignore"):
            photo = Image.open(io.BytesIO(content), formats=["JPEG", "PNG", "WEBP", "HEIF"])
            if photo.width * photo.height > _MOST_PIXELS:
                raise Image.DecompressionBombError
            photo.draft(None, (_KEPT_PIXELS, _KEPT_PIXELS))
            small = _with_8_bits(photo)
            small.thumbnail((_KEPT_PIXELS, _KEPT_PIXELS))
            return _turned(_in_srgb(small, photo.info.get("icc_profile")), _orientation(photo))
    except Image.DecompressionBombError:
        raise InputError(Message("photo-too-large", name=name, megapixels=_MOST_PIXELS // 10**6)) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        raise InputError(Message("photo-unreadable", name=name)) from None


def _with_8_bits(photo: Image.Image) -> Image.Image:
    """Give it as RGB, grey or CMYK. What is transparent becomes white."""
    if photo.mode.startswith("I"):  # grey of 16 bits, which `convert` would clip
        return photo.convert("I").point(lambda grey: grey / 257 + 0.5).convert("L")
    if photo.has_transparency_data:
        return Image.alpha_composite(Image.new("RGBA", photo.size, "white"), photo.convert("RGBA")).convert("RGB")
    return photo.convert(photo.mode if photo.mode in ("L", "CMYK") else "RGB")


def _in_srgb(photo: Image.Image, profile: bytes | None) -> Image.Image:
    if profile:
        with suppress(ImageCms.PyCMSError):  # it is damaged, or for another mode
            srgb = ImageCms.createProfile("sRGB")
            photo = ImageCms.profileToProfile(photo, io.BytesIO(profile), srgb, outputMode="RGB") or photo
    return photo.convert("RGB")


def _orientation(photo: Image.Image) -> int:
    try:
        return int(photo.getexif().get(ExifTags.Base.Orientation, 1))
    except (ValueError, TypeError, SyntaxError, struct.error):  # damaged EXIF spoils no pixel
        return 1


def _turned(photo: Image.Image, orientation: int) -> Image.Image:
    """Pillow writes the other tags anew when it turns a photo, and fails on odd ones. So they are dropped first."""
    photo.info.clear()
    photo.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(photo, in_place=True)
    return photo
