import io
import threading

import numpy as np
import pytest
from PIL import Image, ImageDraw

import geisterschreck as gs
from browser_user import do, enter, gesture, running, upload, use, written
from geisterschreck.physics.placement import dragging
from geisterschreck.physics.placement.request import FACES, turn_and_face
from geisterschreck.web.photo import shown_size
from geisterschreck.web.viewer.viewer import Viewer
from helpers import hall_of


def bottom(app, name):
    return app.sandbox.hall[name].bounds[0, 2]


@pytest.mark.parametrize(
    ("start", "at", "height"),
    [("F6", (112.5, 112.5), 0), ({"on": "table"}, (120, 120), 34), ({"on": "table"}, (200, 200), 0)],
    ids=["under the table", "along its top", "off it"],
)
def test_a_dragged_ghost_keeps_its_level_while_it_can(start, at, height):
    ghost = dragging.drop(hall_of(table="C3", red_small_1=start), "red-small-1", at).hall["red-small-1"]
    assert (*ghost.pose.centre[:2], ghost.bounds[0, 2]) == pytest.approx((*at, height), abs=0.5)


@pytest.mark.slow
def test_furniture_that_is_dragged_over_another_is_stacked(app):
    use(app, "add", "table")
    assert gesture(app, "drop", "table", (200, 40)) is None
    assert gesture(app, "drop", "mirror", (200, 40)) is None
    assert bottom(app, "mirror") == pytest.approx(34, abs=0.5)


def test_a_refusal_is_shown_in_the_tables_language(app):
    use(app, "camera", "Deutsch")
    gesture(app, "drop", "piano", (900, 0))
    assert "Das ist zu weit außerhalb der Halle." in written(app)


def test_a_full_disk_is_named_and_prints_no_traceback(app, monkeypatch, capsys):
    def refuse(*arguments, **options):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(dragging, "drop", refuse)
    assert "No space left on device. Check that" in gesture(app, "drop", "piano", (100, 100))
    assert "Traceback" not in capsys.readouterr().err


def test_a_refused_piece_goes_back_with_the_reason(app):
    before = app.sandbox.hall
    assert gesture(app, "drop", "blue-medium-1", (112.5, 170)) == "no room there: red small 1 is in the way."
    assert gesture(app, "drop", "piano", (900, 0)) == "that is too far outside the hall."
    assert "That is too far outside the hall." in written(app)
    assert app.sandbox.hall == before
    node = app.session.viewer._layers["piece", "blue-medium-1"][1][0]
    assert node.position * 100 == pytest.approx(before["blue-medium-1"].pose.centre)


@pytest.mark.slow
def test_turning_laying_tilting_pushing_and_removing_can_each_be_undone_and_redone(app):
    use(app, "example", "an empty hall")
    use(app, "add", "piano")
    halls = [app.sandbox.hall]
    steps = [
        ("turns", "↺ 90°", 0),
        ("lie", "back", 90),
        ("lie", "foot", 0),
        ("tilt-by", "backward", 0),
        ("push", "west", 90),
    ]
    for key, choice, slant in steps:
        assert use(app, key, choice) is None
        assert app.sandbox.hall["piano"].pose.slant == pytest.approx(slant, abs=12), key
        halls.append(app.sandbox.hall)
    assert halls[1]["piano"].pose.turn == pytest.approx(90)
    use(app, "turns", "Remove")
    assert app.sandbox.hall.names == ()
    for hall in halls[::-1]:
        use(app, "history", "Undo")
        assert app.sandbox.hall == hall
    use(app, "history", "Redo")
    assert app.sandbox.hall == halls[1]


@pytest.mark.parametrize("face", [None, *FACES])
def test_a_pose_gives_back_its_turn_and_face(face):
    assert turn_and_face(hall_of(book={"box": (30, 40, 50), "at": "C3", "turn": 40, "lie": face})["book"].pose) == (
        40,
        face,
    )


def test_house_rules_are_stated(app):
    upload(app, "open", "a.toml", b"format = 1\n[rules]\nmirror = false")
    assert "the mirror does not count" in written(app)
    use(app, "tabs", "Play")
    assert "the mirror does not count" in written(app)


def test_exact_numbers(app):
    gesture(app, "pick_piece", "mirror")
    for key, value in {"x": 40.5, "y": 50, "turn": 30}.items():
        enter(app, f"{key} of mirror", value)
    use(app, "place")
    pose = app.sandbox.hall["mirror"].pose
    assert (*pose.centre, pose.turn) == pytest.approx((40.5, 50, 34, 30), abs=0.01)
    enter(app, "x of mirror", float("nan"))
    assert "at" in use(app, "place")


@pytest.mark.slow
def test_the_doors_that_see_the_selected_ghost_are_the_referees(app):
    gesture(app, "pick_piece", "red-small-1")
    seeing = {verdict.door.name for verdict in gs.look_all(app.sandbox.hall) if "red-small-1" in verdict.seen}
    assert app.screen.content().doors_seeing == seeing
    assert "north-3" in seeing  # a large ghost gives no cover
    gesture(app, "pick_door", "north-3")
    assert '<li data-ghost="red-small-1" class="seen">' in written(app)


@pytest.mark.slow
def test_the_map_and_the_suggestion_help_a_ghost_in_the_open(app):
    def doors_that_see():
        return sum("blue-medium-1" in seen for door, seen in gs.survey(app.sandbox.hall).items() if "south" not in door)

    gesture(app, "pick_piece", "blue-medium-1")
    in_the_open = doors_that_see()
    use(app, "questions", "Suggest a move")
    assert doors_that_see() < in_the_open
    use(app, "history", "Undo")
    use(app, "questions", "Where to hide?")
    best = app.screen.content().hiding.best[0]
    use(app, "spots", next(iter(app.session.panel.widgets["spots"].choices)))
    assert doors_that_see() == round(18 * (1 - best.chance)) < in_the_open
    assert app.screen.content().hiding is None


def test_long_work_gives_way_to_the_user(app):
    started, asked, finished = threading.Event(), threading.Event(), []

    def long_work():
        with app.session.working("Thinking…") as progress:
            started.set()
            asked.wait()
            progress(0.5)
            finished.append(True)

    app.session.submit(long_work)
    started.wait()
    assert "Thinking…" in written(app)
    app.send_gesture(lambda screen: screen.pick_door("west-1"))
    asked.set()
    app.worker.wait()
    assert (finished, app.sandbox.scenario.door) == ([], "west-1")


def test_a_fall_is_shown_frame_by_frame(monkeypatch):
    heights, move = [], Viewer._move
    monkeypatch.setattr(Viewer, "_frames", lambda _, seconds: iter(np.linspace(0, 1, 30) if seconds else ()))
    monkeypatch.setattr(Viewer, "_move", lambda *each: (heights.append(each[2].centre[2]), move(*each)))
    with running(gs.Scenario(hall_of(mirror="C3"))) as (_, app):
        gesture(app, "pick_piece", "mirror")
        use(app, "push", "north")
    assert len({round(height, 1) for height in heights if 12 < height < 33}) >= 2


def photo_of_a_slanted_board():
    """Sideways, as a phone stores it. Its south-west field is red, and its north-east one blue."""
    corners = np.array([(60, 560), (760, 520), (660, 60), (160, 40)])
    floor = Image.new("RGB", (600, 600), "white")
    ImageDraw.Draw(floor).rectangle((0, 500, 100, 600), "red")
    ImageDraw.Draw(floor).rectangle((500, 0, 600, 100), "blue")
    rows = [
        row
        for (x, y), (u, v) in zip(corners, [(0, 600), (600, 600), (600, 0), (0, 0)], strict=True)
        for row in ((x, y, 1, 0, 0, 0, -u * x, -u * y), (0, 0, 0, x, y, 1, -v * x, -v * y))
    ]
    mapping = np.linalg.solve(rows, [0, 600, 600, 600, 600, 0, 0, 0]).tolist()
    photo, exif, file = floor.transform((800, 600), Image.Transform.PERSPECTIVE, mapping), Image.Exif(), io.BytesIO()
    exif[0x0112] = 6
    photo.transpose(Image.Transpose.ROTATE_90).save(file, "jpeg", exif=exif)
    return photo, corners, file.getvalue()


@pytest.mark.slow
def test_a_photo_is_turned_straightened_and_gives_disputes_a_larger_tolerance(app):
    photo, corners, content = photo_of_a_slanted_board()
    places = (corners / photo.size - 0.5) * (1, -1) * shown_size(photo, app.sandbox.hall.board) + 135
    upload(app, "photo", "IMG_1.jpg", content)
    for at in places[[0, 2, 1, 3]].tolist():
        gesture(app, "pick_place", tuple(at))
    assert "anticlockwise" in use(app, "lay-photo")
    gesture(app, "drop", "south-east", tuple(places[1]))
    gesture(app, "drop", "north-east", tuple(places[2]))
    assert use(app, "lay-photo") is None

    fields = np.asarray(app.screen.content().floor.image.resize((6, 6), Image.Resampling.BOX)).astype(int)
    expected = np.full((6, 6, 3), 255)
    expected[5, 0], expected[0, 5] = (255, 0, 0), (0, 0, 255)
    assert np.abs(fields - expected).max() < 16
    use(app, "photo-actions", "Clear the hall")
    assert (app.sandbox.hall.names, app.screen.content().floor is None) == ((), False)
    use(app, "add", "red small 1")
    use(app, "questions", "Dispute it")
    assert "may be off by 3 mm" in written(app)


@pytest.mark.parametrize("content", [b"", b"GIF89a", photo_of_a_slanted_board()[2][:900]], ids=["empty", "gif", "cut"])
def test_what_is_no_photo_is_refused(app, content):
    assert "IMG.heic: this is no photo" in upload(app, "photo", "IMG.heic", content)


@pytest.mark.slow
def test_the_next_table_offers_the_last_state(without_waiting, state_folder):
    with running() as (_, app):
        assert "offer" not in app.session.panel.widgets
        assert not state_folder.exists()
        gesture(app, "drop", "red-small-1", (30, 30))
        use(app, "camera", "Deutsch")
        left = app.sandbox.scenario
    (state_folder / "table-broken.json").write_text("{")
    with running("stacked") as (_, app):
        use(app, "offer", "left off")
        assert (app.sandbox.scenario, app.session.say.code) == (left, "de")


def test_a_state_that_cannot_be_kept_is_said_and_the_table_goes_on(app, state_folder):
    state_folder.write_text("in the way")
    assert "cannot make this folder" in do(app, lambda: app.sandbox.look_from("west-2"))
    assert "From west-2" in written(app)


def test_a_warning_stays_with_the_verdict_until_its_piece_moves(app):
    toppling = (
        'format = 1\n[[furniture]]\nname = "mirror"\nat = "C2"\ntilt = 40\n[[ghost]]\nname = "red-small-1"\nat = "C5"'
    )
    assert upload(app, "open", "toppling.toml", toppling.encode()) is None
    caution = "Caution: the mirror falls. It ends"
    assert caution in written(app)
    gesture(app, "drop", "red-small-1", (200, 200))
    assert caution in written(app)
    gesture(app, "drop", "mirror", (50, 150))
    assert caution not in written(app)
    use(app, "history", "↶ Undo")
    assert caution in written(app)
