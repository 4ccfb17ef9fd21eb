"""The sandbox's three questions: how sure is the verdict, where can a ghost hide, and where should this piece go?"""

import math
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from geisterschreck.errors import InputError
from geisterschreck.formats.scenario.scenario import Scenario
from geisterschreck.pictures.evidence.report import report
from geisterschreck.sight import Dispute, dispute
from geisterschreck.sight.disputes.dispute import closeness
from geisterschreck.strategy.hiding.map import HidingMap, hiding_map
from geisterschreck.strategy.hiding.spot import HidingSpot
from geisterschreck.strategy.search.furniture import search_furniture
from geisterschreck.text.disputes import answer, certainty, findings
from geisterschreck.text.hiding import both_chances
from geisterschreck.web.panel import markup
from geisterschreck.web.panel.widgets import Widget, buttons, html
from geisterschreck.web.sandbox import Sandbox
from geisterschreck.web.session import Session


class AdvicePanel:
    """An answer is shown for as long as the scenario stays as it was."""

    def __init__(self, session: Session, sandbox: Sandbox) -> None:
        self._session, self._sandbox = session, sandbox
        self._answered: tuple[Scenario, Dispute | HidingMap] | None = None

    @property
    def _answer(self) -> Dispute | HidingMap | None:
        return self._answered[1] if self._answered and self._answered[0] == self._sandbox.scenario else None

    @property
    def hiding(self) -> HidingMap | None:
        return self._answer if isinstance(self._answer, HidingMap) else None

    def widgets(self, selected: str | None) -> Iterator[Widget]:
        say, hall = self._session.say, self._sandbox.hall
        ghost = selected if selected is not None and hall[selected].is_ghost else None
        questions = {
            say("ask-dispute"): partial(self._dispute, ghost),
            say("hide-the-map" if self.hiding else "ask-map"): partial(self._map, ghost),
            say("ask-move"): partial(self._suggest, selected, ghost),
        }
        yield buttons("questions", questions)
        if isinstance(case := self._answer, Dispute):
            details = [certainty(case, say), *findings(case, say)]
            yield html("call", markup.text(answer(case, say), "news") + markup.texts(details, "hint"))
        if (hiding := self.hiding) is not None:
            yield html("heat", markup.heat_key(say))
            spots = {
                f"{number}. {spot.field}: {both_chances(spot, hiding.rules, say)}": partial(self._hide, hiding, spot)
                for number, spot in enumerate(hiding.best, start=1)
            }
            yield from [buttons("spots", spots, say("go-there"))] if spots else []

    def _dispute(self, ghost: str | None) -> None:
        """Dispute the verdict on this ghost, or without one the closest call."""
        say, scenario, cases = self._session.say, self._sandbox.scenario, []
        names = [ghost] if ghost else [each.name for each in scenario.hall.ghosts]
        if not names:
            raise InputError(say("needs-a-ghost"))
        tolerance = 1 if scenario.tolerance_mm is None else scenario.tolerance_mm
        with self._session.working(say("disputing")) as progress, TemporaryDirectory() as folder:
            for name in names:
                cases.append(
                    dispute(scenario.hall, scenario.door or "", name, rules=scenario.rules, tolerance=tolerance)
                )
                progress(len(cases) / (len(names) + 2))
            case, page = min(cases, key=closeness), Path(folder) / "report.html"
            report(case, page, title=scenario.title, lang=say.code, warnings=scenario.warnings)
            self._session.download(f"dispute {case.name}", ".html", page.read_bytes())
        self._answered = scenario, case

    def _map(self, ghost: str | None) -> None:
        scenario = self._sandbox.scenario
        if self.hiding is not None:
            self._answered = None
            return
        with self._session.working(self._session.say("mapping")) as progress:
            hiding = hiding_map(
                scenario.hall,
                ghost or "small",
                door=scenario.outlook or scenario.door,
                rules=scenario.rules,
                best=3,
                progress=progress,
            )
        self._answered = scenario, hiding

    def _hide(self, hiding: HidingMap, spot: HidingSpot) -> None:
        self._sandbox.change(hall=hiding.hall_with(spot))
        self._session.viewer.animate(self._sandbox.hall, [], 0.4)

    def _suggest(self, selected: str | None, ghost: str | None) -> None:
        """Move the selected furniture to hide all ghosts, or the nearest furniture for the selected ghost."""
        say, scenario, hall = self._session.say, self._sandbox.scenario, self._sandbox.hall
        if not (hall.ghosts and hall.furniture):
            raise InputError(say("needs-furniture" if hall.ghosts else "needs-a-ghost"))
        cover = [ghost] if ghost else [each.name for each in hall.ghosts]
        near = hall[selected or cover[0]].pose.centre
        piece = min(hall.furniture, key=lambda piece: math.dist(piece.pose.centre, near)).name
        with self._session.working(say("searching", piece=say.piece(piece))) as progress:
            search = search_furniture(
                hall,
                piece,
                cover=cover,
                door=scenario.outlook or scenario.door,
                rules=scenario.rules,
                best=1,
                progress=progress,
            )
        if not search.best or search.best[0].score <= search.score_before:
            self._session.messages = [say("no-better-place", piece=say.piece(piece))]
            return
        best, whom = search.best[0], say.name(ghost) if ghost else say("the-ghosts")
        self._sandbox.change(hall=best.hall)
        chances = {"before": say.percent(search.score_before), "after": say.percent(best.score)}
        self._session.messages = [say("suggested", piece=say.piece(piece), whom=whom, **chances)]
        self._session.viewer.animate(best.hall, [], 0.6)
