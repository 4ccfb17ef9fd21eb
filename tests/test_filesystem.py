import os
import sys
from contextlib import contextmanager

import pytest
import trimesh

from geisterschreck.errors import InputError
from geisterschreck.filesystem import append_whole, copy_aside, decoded, reserved, write_whole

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


posix = pytest.mark.skipif(sys.platform == "win32", reason="it needs links, modes and limits on a file's size")


@contextmanager
def room_for(size):
    """Like a full disk: no file of this process can grow beyond that."""
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


@posix
@pytest.mark.parametrize("mode", [0o600, 0o664, 0o755])
def test_writing_through_a_link_keeps_the_link_and_the_mode(tmp_path, mode):
    (tmp_path / "far").mkdir()
    (real := tmp_path / "far" / "real.png").write_bytes(b"old")
    real.chmod(mode)
    (link := tmp_path / "link.png").symlink_to("far/real.png")
    write_whole(link, b"new")
    assert (link.is_symlink(), real.read_bytes(), real.stat().st_mode & 0o777) == (True, b"new", mode)
    assert names_in(real.parent) == ["real.png"]


@posix
def test_a_link_to_no_file_yet_stays_and_a_circle_of_links_is_refused(tmp_path):
    (link := tmp_path / "link").symlink_to("real")
    write_whole(link, b"new")
    (circle := tmp_path / "circle").symlink_to("circle")
    with pytest.raises(InputError, match="cannot write it"):
        write_whole(circle, b"new")
    assert (link.is_symlink(), circle.is_symlink(), (tmp_path / "real").read_bytes()) == (True, True, b"new")


@posix
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    write_whole(pipe, b"new")
    assert (os.read(reader, 9), pipe.is_fifo()) == (b"new", True)
    os.close(reader)


@posix
def test_a_full_disk_leaves_a_file_as_it_was(tmp_path):
    (file := tmp_path / "file").write_bytes(b"old\n")
    with room_for(6), pytest.raises(InputError, match="cannot write it"):
        write_whole(file, b"too long")
    with room_for(6), pytest.raises(OSError, match="too large"):
        append_whole(file, b"a line\n")
    with room_for(2), pytest.raises(InputError, match="cannot keep a copy"):
        copy_aside(file)
    assert (file.read_bytes(), names_in(tmp_path)) == (b"old\n", ["file"])


@posix
def test_a_reserved_file_is_refused_under_each_of_its_names(tmp_path):
    (tmp_path / "folder").symlink_to(".")
    (tmp_path / "link").symlink_to("file")
    with reserved(tmp_path / "file"):
        for name in ("file", "link", "folder/file"):
            with pytest.raises(InputError, match="another run is writing"), reserved(tmp_path / name):
                pass
    with reserved(tmp_path / "link"):
        pass
    assert names_in(tmp_path) == ["folder", "link"]


def test_runs_on_two_hard_links_do_not_mix_their_lines(tmp_path):
    (first := tmp_path / "first").write_bytes(b"both\n")
    with reserved(first):
        (second := tmp_path / "second").hardlink_to(first)
        with reserved(second):
            append_whole(first, b"1\n")
            append_whole(second, b"2\n")
    assert (first.read_bytes(), second.read_bytes()) == (b"both\n1\n", b"both\n2\n")
