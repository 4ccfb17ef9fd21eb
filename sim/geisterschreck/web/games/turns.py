"""The decisions that are open to people, each with its draft."""

from dataclasses import dataclass

from geisterschreck.rules.actions import Move, Put, Topple, Walk
from geisterschreck.rules.game import Game, Position
from geisterschreck.rules.planning import known_for_deciding, still_to_plan
from geisterschreck.web.games.drafts.draft import Draft, ToppleDraft
from geisterschreck.web.games.drafts.furniture import FurnitureDraft
from geisterschreck.web.games.drafts.putting import PutDraft
from geisterschreck.web.games.drafts.walks import WalksDraft

_DRAFTS: dict[type, type[Draft]] = {Move: FurnitureDraft, Walk: WalksDraft, Put: PutDraft, Topple: ToppleDraft}


@dataclass(eq=False)
class Turn:
    name: str
    """A command names its turn, so that a late or double tap never answers the next one."""
    drafts: list[Draft]
    """The last counts, and the others are for undoing."""
    is_handed_in: bool = False

    @property
    def draft(self) -> Draft:
        return self.drafts[-1]

    @property
    def colour(self) -> str:
        return self.draft.decision.player


def open_turns(game: Game) -> dict[str, str]:
    """Give the name of each turn that is open, by its player's colour."""
    if planners := still_to_plan(game.state):  # the history's length would tell how much the others have planned
        return {colour: f"plan {game.state.round} {colour}" for colour in planners}
    return {game.decision.player: f"line {len(game.history)}"} if game.decision else {}


def new_turn(game: Game, colour: str) -> Turn:
    state = known_for_deciding(game.state, colour)
    decision = Position(state).decision
    assert decision is not None
    return Turn(open_turns(game)[colour], [_DRAFTS.get(decision.answers[0], Draft)(state)])
