"""The controls for a person's decision in a game."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from geisterschreck.physics.placement.relations import furniture_below
from geisterschreck.physics.placement.request import FACES, turn_and_face
from geisterschreck.rules.actions import OUT, Action, Move, Pass, Pick, Replace, Topple, Walk
from geisterschreck.text.events import option_name
from geisterschreck.web.drafts import Draft
from geisterschreck.web.panel.widgets import Widget, button, buttons, checkbox, dropdown, folder
from geisterschreck.web.screens.screen import TURNS
from geisterschreck.web.session import Session

_TILTS = {f"{degrees}°": degrees for degrees in range(-75, 76, 15)}


class Turn:
    def __init__(self, session: Session, draft: Draft, commit: Callable[[Action], None]) -> None:
        self._session, self.draft, self._commit = session, draft, commit

    @property
    def prompt(self) -> str:
        say, draft, kind = self._session.say, self.draft, self.draft.decision.kind
        if draft.action is not None:
            kind = "confirm"
        elif draft.piece is not None and kind == "walk":
            kind = "goal"
        return say(f"turn-{kind}", who=say.label(draft.decision.player), piece=self._name(draft.piece or ""))

    def widgets(self, generation: int) -> Iterator[Widget]:
        """What ends a decision must not take the second half of a double click."""
        for widget in self._widgets():
            yield replace(widget, generation=generation) if widget.key in ("pass", "options", "leave") else widget

    def _widgets(self) -> Iterator[Widget]:
        say, draft = self._session.say, self.draft
        if len(draft.pieces) > 1:
            labels = {("✓ " if piece == draft.piece else "") + self._name(piece): piece for piece in draft.pieces}
            yield buttons("choose", {label: partial(draft.choose, piece) for label, piece in labels.items()})
        if draft.piece is not None:
            yield from self._furniture_widgets(draft.piece) if draft.is_of_furniture else self._ghost_widgets()
        if draft.action is not None:
            cost = "" if draft.steps is None else f": {say('steps', count=draft.steps)}"
            yield button("confirm", say("confirm") + cost, partial(self._commit, draft.action), primary=True)
            yield button("take-back", say("take-back"), draft.take_back)
        elif Pass in draft.decision.answers:
            yield button("pass", say(f"pass-{draft.decision.kind}"), partial(self._commit, Pass()))
        if Topple in draft.decision.answers:
            yield from self._topple_widgets()
        elif not draft.pieces and Pass not in draft.decision.answers:
            options = {self._option(action): partial(self._commit, action) for action in draft.view.candidates()}
            yield buttons("options", options)

    def _furniture_widgets(self, piece: str) -> Iterator[Widget]:
        say, draft = self._session.say, self.draft
        if piece not in draft.hall:
            yield button("take", say("take-it"), partial(self._take, piece), primary=True)
            return
        yield buttons(
            "game-turns", {f"{arrow} {abs(degrees)}°": partial(draft.turn, degrees) for arrow, degrees in TURNS}
        )
        as_it_lies = Move(piece, lie=turn_and_face(draft.hall[piece].pose)[1])
        move = draft.action if isinstance(draft.action, Move) else as_it_lies
        others = {"…": None} | {self._name(name): name for name in draft.view.hall.names if name != piece}
        faces = {say(f"lie-{face or 'foot'}"): face for face in (None, *FACES)}
        controls = [
            dropdown("game-lie", say("lay"), faces, move.lie, lambda face: draft.amend(lie=face)),
            dropdown("game-lean", say("do-lean"), others, move.lean, lambda other: draft.amend(lean=other, tilt=0)),
            dropdown("game-tilt", say("tilt"), _TILTS, move.tilt, lambda tilt: draft.amend(tilt=tilt, lean=None)),
        ]
        yield folder("game-more", say("more-moves"), controls, is_open=False)

    def _take(self, piece: str) -> None:
        """The last piece of the set-up is chosen already, but not in the hall yet."""
        self.draft.piece = None
        self.draft.choose(piece)

    def _ghost_widgets(self) -> Iterator[Widget]:
        say, draft = self._session.say, self.draft
        goals = {"…": None} | {say("label-out") if goal == OUT else goal: goal for goal in sorted(draft.goals)}
        yield dropdown("goal", say("field"), goals, draft.goal, lambda goal: draft.go_to(goal or ""))
        if OUT in draft.goals and draft.goal != OUT:
            yield button("leave", say("leave-the-hall"), partial(self._commit, Walk(draft.piece or "", OUT)))
        if draft.partners and isinstance(draft.action, Walk):
            partners = {say("label-nobody"): None} | {self._name(name): name for name in draft.partners}
            yield dropdown(
                "merge",
                say("merge-with"),
                partners,
                draft.action.merge,
                lambda name: draft.amend(merge=name, spot=None),
            )
        shown = draft.shown_piece or ""
        if draft.action and shown in draft.hall and furniture_below(draft.hall, draft.hall[shown].pose.centre[:2]):
            yield button("on-top", say("on-top"), draft.put_on_top)

    def _topple_widgets(self) -> Iterator[Widget]:
        names = [piece.name for piece in self.draft.hall.furniture]

        def topple() -> None:
            self._commit(Topple(tuple(name for name in names if self._session.panel.value(f"right {name}"))))

        yield from (checkbox(f"right {name}", self._name(name), False) for name in names)
        yield button("topple", self._session.say("confirm"), topple, primary=True)

    def _option(self, action: Action) -> str:
        words = action.ghost if isinstance(action, Replace) else action.option if isinstance(action, Pick) else ""
        return option_name(words, self._session.say)

    def _name(self, piece: str) -> str:
        return self._session.say.name(piece)
