import pytest
import trimesh

from geisterschreck.filesystem import decoded

TEXTS = [
    "# é\nformat=1",
    'format=1\nname="b€1b"',
    "format = 1\nname = „Größe“  # 22,5°, 3 cm²\n",
    trimesh.creation.icosphere(1, 37.7).export(file_type="stl_ascii"),
]
ENCODINGS = [("cp1252", ""), *((name, mark) for name in ("utf-8", "utf-16-le", "utf-16-be") for mark in ("", "\ufeff"))]


@pytest.mark.parametrize(("encoding", "mark"), ENCODINGS)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_short_texts_and_columns_of_digits_are_read_in_every_encoding(encoding, mark, newline):
    assert [decoded((mark + text.replace("\n", newline)).encode(encoding)) for text in TEXTS] == TEXTS


def test_a_comment_in_a_foreign_encoding_spoils_nothing_else():
    assert decoded("# 幽霊、\nv 0 0 1\n".encode("shift_jis")).endswith("\nv 0 0 1\n")


def test_an_empty_file_is_an_empty_text():
    assert (decoded(b""), decoded("".encode("utf-8-sig"))) == ("", "")
