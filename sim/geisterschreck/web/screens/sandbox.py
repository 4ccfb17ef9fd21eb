"""The sandbox: set pieces up by hand, and look."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from typing import cast

from geisterschreck import physics
from geisterschreck.hall import Hall
from geisterschreck.hall.board import SIDES, Side
from geisterschreck.hall.pose import UP, as_point
from geisterschreck.physics import Outcome, Placement
from geisterschreck.physics.placement import dragging
from geisterschreck.physics.placement.faults import faults
from geisterschreck.physics.placement.knocking_over import knock_over
from geisterschreck.physics.placement.request import FACES, Face, turn_and_face
from geisterschreck.sight import HouseRules, survey
from geisterschreck.web.panel import markup
from geisterschreck.web.panel.keyhole_pictures import Views, views_of
from geisterschreck.web.panel.widgets import Widget, button, buttons, checkbox, dropdown, folder, html, number
from geisterschreck.web.sandbox import Sandbox
from geisterschreck.web.screens.advice import AdvicePanel
from geisterschreck.web.screens.screen import TURNS, Screen
from geisterschreck.web.session import Session
from geisterschreck.web.viewer.content import Picture, Place, ViewerContent
from geisterschreck.web.worker import Job

RELATIONS = ("lean", "on", "inside", "under")
_TILT_DEGREES = 20


class SandboxScreen(Screen):
    def __init__(self, session: Session, sandbox: Sandbox) -> None:
        super().__init__(session)
        self.sandbox, self._advice = sandbox, AdvicePanel(session, sandbox)
        self.photo: Picture | None = None
        self._chosen: str | None = None
        self._see_through = True
        self._views: Views | None = None

    @property
    def floor(self) -> Picture | None:
        """The photo belongs to scenarios with a tolerance, so undo and redo bring it back."""
        return None if self.sandbox.scenario.tolerance_mm is None else self.photo

    @property
    def _selected(self) -> str | None:
        return self._chosen if self._chosen in self.sandbox.hall else None

    @property
    def _views_are_fresh(self) -> bool:
        scenario, views = self.sandbox.scenario, self._views
        wanted = scenario.hall, scenario.door, scenario.rules
        return views is not None and (views.hall, views.door, views.rules) == wanted

    @property
    def _doors_seeing(self) -> frozenset[str] | None:
        hall, name = self.sandbox.hall, self._selected
        if name is None or not hall[name].is_ghost or not self._views_are_fresh:
            return None
        return frozenset(door for door, seen in _survey(hall, self.sandbox.scenario.rules).items() if name in seen)

    @property
    def prompt(self) -> str:
        return self.say(
            "match-the-feet" if self.floor else "sandbox-prompt" if self.sandbox.hall.pieces else "add-prompt"
        )

    def content(self) -> ViewerContent:
        scenario = self.sandbox.scenario
        return ViewerContent(
            hall=scenario.hall,
            rules=scenario.rules,
            keyhole=scenario.door,
            selected=self._selected,
            movable=frozenset(scenario.hall.names),
            can_turn=True,
            sight_lines=self._views.sight_lines if self._views and self._views_are_fresh else (),
            doors_can_be_picked=True,
            doors_seeing=self._doors_seeing,
            hiding=self._advice.hiding,
            floor=self.floor,
            see_through=self.floor is not None and self._see_through,
        )

    def idle_work(self) -> Job | None:
        return None if self._views_are_fresh else self._draw_the_views

    def _draw_the_views(self) -> None:
        verdict = self.sandbox.verdict
        seen = {name: verdict[name].via for name in verdict.seen}
        self._views = views_of(verdict.hall, verdict.door, verdict.rules, seen, self.say)

    def pick_piece(self, name: str | None) -> None:
        self._chosen = name

    def pick_door(self, name: str) -> None:
        self.sandbox.look_from(name)

    def drop(self, name: str, at: Place) -> None:
        self._chosen = name
        self._settle(dragging.drop(self.sandbox.hall, name, at), glide=0)

    def turn(self, name: str, degrees: float) -> None:
        self._settle(
            dragging.drop(self.sandbox.hall, name, turned=self.sandbox.hall[name].pose.rotated(UP, degrees)), glide=0
        )

    def _settle(self, outcome: Outcome, glide: float = 0.3) -> None:
        """The verdict comes first, and the fall is shown after it."""
        self.sandbox.change(outcome.warnings, hall=outcome.hall)
        illegal = (name for name in outcome.motion.poses if any(faults(outcome.hall, outcome.hall[name])))
        self.session.messages = [self.say("not-in-a-game", piece=self.say.piece(name)) for name in illegal]
        self.session.show_panel()
        self.session.viewer.animate(outcome.hall, [outcome.motion], glide)

    def widgets(self) -> Iterator[Widget]:
        say, sandbox, hall, verdict = self.say, self.sandbox, self.sandbox.hall, self.sandbox.verdict
        headline = markup.headline(verdict.door.name, verdict.ghosts, say) + markup.house_rules(verdict.rules, say)
        yield html("headline", headline + markup.cautions(sandbox.scenario.warnings, say))
        yield buttons("history", {f"↶ {say('undo')}": sandbox.undo, f"↷ {say('redo')}": sandbox.redo})
        if self.floor is not None:
            yield checkbox("see-through", say("see-through"), self._see_through, partial(setattr, self, "_see_through"))
            clear, remove = partial(sandbox.change, hall=Hall(hall.edition)), partial(setattr, self, "photo", None)
            yield buttons("photo-actions", {say("clear-the-hall"): clear, say("remove-photo"): remove})
        yield folder("pieces", say("pieces"), self._piece_widgets())
        yield from self._advice.widgets(self._selected)
        look = markup.look(hall, verdict.ghosts, self._views, say, is_stale=not self._views_are_fresh)
        doors = {say.door(door.name): door.name for door in hall.board.doors}
        yield folder(
            "looking",
            say("view"),
            [html("look", look), dropdown("door", say("door"), doors, verdict.door.name, self.pick_door)],
        )

    def _piece_widgets(self) -> Iterator[Widget]:
        say, hall, name = self.say, self.sandbox.hall, self._selected
        spare = [piece.name for piece in (*hall.edition.furniture, *hall.edition.ghosts) if piece.name not in hall]
        yield dropdown("add", say("add"), {"…": None} | self._named(spare), None, self._add)
        yield dropdown("selected", say("selected"), {"…": None} | self._named(hall.names), name, self.pick_piece)
        if name is None:
            return
        if (doors := self._doors_seeing) is not None:
            yield html("doors", markup.doors_key(name, len(doors), hall, say))
        turns = {f"{arrow} {abs(degrees)}°": partial(self.turn, name, degrees) for arrow, degrees in TURNS}
        yield buttons("turns", turns | {say("remove"): lambda: self._settle(physics.remove(hall, name))})
        yield folder("more", say("more-moves"), self._pose_widgets(name), is_open=False)
        yield folder("exact", say("exact"), self._exact_widgets(name), is_open=False)

    def _pose_widgets(self, name: str) -> Iterator[Widget]:
        say, hall = self.say, self.sandbox.hall
        if others := self._named([other for other in hall.names if other != name]):
            yield dropdown("other", say("other-piece"), others, None)
            yield buttons("relate", {say(f"do-{key}"): partial(self._relate, name, key) for key in RELATIONS})
        yield buttons(
            "lie", {say(f"lie-{face or 'foot'}"): partial(self._lay, name, face) for face in (None, *FACES)}, say("lay")
        )
        tilts = {say(key): partial(self._tilt, name, sign) for key, sign in (("tilt-back", -1), ("tilt-forward", 1))}
        yield buttons("tilt-by", tilts, say("tilt"))
        pushes = {say.name(side): partial(self._push, name, side) for side in SIDES}
        yield buttons("push", pushes, say("push-over"))

    def _exact_widgets(self, name: str) -> Iterator[Widget]:
        say, pose = self.say, self.sandbox.hall[name].pose
        turn, lie = turn_and_face(pose)
        values = {"x": pose.centre[0], "y": pose.centre[1], "turn": turn, "tilt": 0}
        yield from (number(f"{key} of {name}", say(f"number-{key}"), value) for key, value in values.items())
        yield dropdown("face", say("lay"), {say(f"lie-{face or 'foot'}"): face for face in (None, *FACES)}, lie)
        yield button("place", say("place"), partial(self._place, name))

    def _named(self, names: Iterable[str]) -> dict[str, str]:
        return {self.say.name(name): name for name in names}

    def _add(self, name: str | None) -> None:
        if name is not None:
            self._chosen = name
            self._settle(dragging.add(self.sandbox.hall, name))

    def _relate(self, name: str, relation: str) -> None:
        hall, other = self.sandbox.hall, self.session.panel.value("other")
        if relation == "lean":
            self._settle(physics.lean(hall, name, other))
        else:
            self._settle(physics.place(hall, name, turn=hall[name].pose.turn, **{relation: other}))

    def _lay(self, name: str, face: Face | None) -> None:
        piece = self.sandbox.hall[name]
        turned = Placement(piece, (0, 0), turn=turn_and_face(piece.pose)[0], lie=face).orientation
        self._settle(dragging.drop(self.sandbox.hall, name, turned=turned))

    def _tilt(self, name: str, sign: int) -> None:
        pose = self.sandbox.hall[name].pose
        turned = pose.rotated(as_point(pose.rotation[:, 0]), sign * _TILT_DEGREES)
        self._settle(dragging.drop(self.sandbox.hall, name, turned=turned))

    def _push(self, name: str, side: str) -> None:
        self._settle(knock_over(self.sandbox.hall, name, cast(Side, side)))

    def _place(self, name: str) -> None:
        hall, entered = self.sandbox.hall, self.session.panel.value
        x, y, turn, tilt = (entered(f"{key} of {name}") for key in ("x", "y", "turn", "tilt"))
        placement = Placement(hall[name], (x, y), turn=turn, tilt=tilt, lie=entered("face"))
        self._settle(dragging.drop(hall, name, placement.coordinates((x, y), hall.board), placement.orientation))


@lru_cache(maxsize=1)
def _survey(hall: Hall, rules: HouseRules) -> dict[str, tuple[str, ...]]:
    return survey(hall, rules=rules)
