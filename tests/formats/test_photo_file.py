import io
from pathlib import Path

import numpy as np
import pillow_heif
import pytest
from PIL import ExifTags, Image, ImageCms

import geisterschreck as gs
from geisterschreck.formats.photo_file import read_photo

PHOTOS = Path(__file__).with_name("photos")
RED, BLUE = (200, 30, 30), (30, 30, 200)


def picture_in(content):
    return read_photo(content).picture


def marked():
    """A blue picture of 64 × 48 pixels whose top left quarter is red."""
    picture = Image.new("RGB", (64, 48), BLUE)
    picture.paste(RED, (0, 0, 32, 24))
    return picture


def saved(picture, kind, **options):
    pillow_heif.register_heif_opener()
    picture.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def assert_marked(content):
    photo = picture_in(content)
    assert (photo.mode, photo.size) == ("RGB", (64, 48))
    quarters = np.asarray(photo)[12::24, 16::32].reshape(4, 3)
    assert quarters == pytest.approx(np.array([RED, BLUE, BLUE, BLUE]), abs=8)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF"])
@pytest.mark.parametrize(
    ("orientation", "stored"),
    [(2, "FLIP_LEFT_RIGHT"), (3, "ROTATE_180"), (6, "ROTATE_90"), (7, "TRANSVERSE"), (8, "ROTATE_270")],
)
def test_a_photo_is_turned_once(kind, orientation, stored):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    assert_marked(saved(marked().transpose(Image.Transpose[stored]), kind, exif=exif.tobytes()))


def test_a_resolution_that_is_text_does_not_stop_the_turn():
    assert picture_in((PHOTOS / "photo-text-resolution.jpg").read_bytes()).size == (48, 64)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("exif", [b"Exif\0\0nonsense", b"Exif\0\0II*\0\xff\xff", b"Exif\0\0II*\0\x08\0\0\0\x09\0\x12"])
def test_damaged_notes_spoil_no_pixel(kind, exif):
    assert_marked(saved(marked(), kind, exif=exif, icc_profile=b"nonsense"))


def test_a_colour_profile_is_applied():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    red_for_blue = srgb.replace(b"rXYZ", b"????").replace(b"bXYZ", b"rXYZ").replace(b"????", b"bXYZ")
    assert_marked(saved(Image.merge("RGB", marked().split()[::-1]), "PNG", icc_profile=red_for_blue))


def test_cmyk_and_a_palette():
    assert_marked(saved(marked().convert("CMYK"), "JPEG"))
    assert_marked(saved(marked().quantize(), "PNG"))


def test_more_than_8_bits():
    grey = read_photo((PHOTOS / "photo-16-bit.png").read_bytes()).picture
    assert np.asarray(grey) == pytest.approx(89, abs=1)
    deep = np.asarray(marked()).astype("<u2") * 257
    pillow_heif.from_bytes("RGB;16", (64, 48), deep.tobytes()).save(file := io.BytesIO())
    assert_marked(file.getvalue())


def test_what_is_transparent_is_white():
    assert picture_in(saved(Image.new("RGBA", (4, 4)), "PNG")).getpixel((0, 0)) == (255, 255, 255)


def test_a_large_photo_is_made_smaller():
    assert picture_in(saved(Image.new("I;16", (4100, 82)), "PNG")).size == (2000, 40)


def test_a_heic_that_is_cut_off_is_refused():
    with pytest.raises(gs.InputError, match=r"This is no photo"):
        read_photo(saved(marked(), "HEIF")[:-40])


def test_the_focal_length_and_the_upright_size_are_kept():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.FocalLengthIn35mmFilm] = 26
    file = read_photo(saved(Image.new("RGB", (4000, 80)), "JPEG", exif=exif))
    assert (file.picture.size, file.full_size, file.focal_mm) == ((40, 2000), (80, 4000), 26)
    assert read_photo(saved(marked(), "JPEG")).focal_mm is None
