"""Reading a photo as cameras, phones and editors save it."""

import io
import struct
import warnings
from contextlib import suppress
from typing import NamedTuple

from PIL import ExifTags, Image, ImageCms, ImageOps

from geisterschreck.errors import InputError
from geisterschreck.messages import Message

_MOST_PIXELS, _KEPT_PIXELS = 120_000_000, 2000


class PhotoFile(NamedTuple):
    picture: Image.Image
    """In sRGB, turned as its EXIF says, and no larger than is of use."""
    full_size: tuple[int, int]
    """Of the upright photo, as it was taken."""
    focal_mm: float | None
    """The equivalent for 35 mm film, if EXIF gives it."""


def read_photo(content: bytes) -> PhotoFile:
    from pillow_heif import register_heif_opener

    register_heif_opener()
    try:
        with warnings.catch_warnings(action="ignore"):
            photo = Image.open(io.BytesIO(content), formats=["JPEG", "PNG", "WEBP", "HEIF"])
            if photo.width * photo.height > _MOST_PIXELS:
                raise Image.DecompressionBombError
            size = photo.size
            photo.draft(None, (_KEPT_PIXELS, _KEPT_PIXELS))
            small = _with_8_bits(photo)
            small.thumbnail((_KEPT_PIXELS, _KEPT_PIXELS))
            orientation, focal_mm = _exif_of(photo)
            upright = _turned(_in_srgb(small, photo.info.get("icc_profile")), orientation)
            return PhotoFile(upright, size[::-1] if orientation in (5, 6, 7, 8) else size, focal_mm)
    except Image.DecompressionBombError:
        raise InputError(Message("photo-too-large", megapixels=_MOST_PIXELS // 10**6)) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        raise InputError(Message("photo-unreadable")) from None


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


def _exif_of(photo: Image.Image) -> tuple[int, float | None]:
    """Give the orientation and the focal length. Damaged EXIF spoils no pixel."""
    orientation, focal_mm = 1, 0.0
    with suppress(ValueError, TypeError, SyntaxError, struct.error):
        exif = photo.getexif()
        orientation = int(exif.get(ExifTags.Base.Orientation, 1))
        focal_mm = float(exif.get_ifd(ExifTags.IFD.Exif).get(ExifTags.Base.FocalLengthIn35mmFilm, 0))
    return orientation, focal_mm if 8 <= focal_mm <= 600 else None


def _turned(photo: Image.Image, orientation: int) -> Image.Image:
    """Pillow writes the other tags anew when it turns a photo, and fails on odd ones. So they are dropped first."""
    photo.info.clear()
    photo.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(photo, in_place=True)
    return photo
