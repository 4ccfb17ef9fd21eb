"""A game as one visitor may know it. Of the hall they get only what onlookers see, and their own draft."""

from dataclasses import replace
from functools import lru_cache

import segno

from geisterschreck.rules.events import Overruled, Undone
from geisterschreck.rules.history import FIRST_EVENT_LINE, in_force
from geisterschreck.rules.planning import still_to_plan
from geisterschreck.text.events import winning, with_names
from geisterschreck.text.language import Language
from geisterschreck.web.games.hosted_game import HostedGame
from geisterschreck.web.games.log import ShownLook
from geisterschreck.web.kept.formats import KeptSeat
from geisterschreck.web.refusals import as_sentence
from geisterschreck.web.views.assets import Asset, JsonObject
from geisterschreck.web.views.looks import recorded_look_json
from geisterschreck.web.views.scores import scores_json
from geisterschreck.web.views.stage import game_stage_json, handles_json
from geisterschreck.web.views.turn import turn_json
from geisterschreck.web.visitor import Visitor


def game_json(visitor: Visitor, hosted: HostedGame) -> JsonObject:
    game, kept = hosted.game, hosted.kept
    say, line = with_names(visitor.say, game.start), visitor.waiting_look(hosted)
    look = _as_it_counts(hosted, line, visitor.say) if line else None
    turn = None if look else hosted.turn_of(visitor.id)
    known = look.state if look else game.view("").state
    stage = game_stage_json(replace(known, hall=turn.draft.outcome.hall) if turn else known, say)
    if turn and not turn.is_handed_in:
        drafted = turn.draft.outcome
        stage |= handles_json(drafted.hall, known.options.rules, turn.draft.handles, say, drafted.out)
    own = [player for player in known.players if kept.seats[player.colour].holder == visitor.id]
    return {
        "stage": stage,
        "look": look and recorded_look_json(look, say),
        "canUndo": hosted.can_undo(visitor.id),
        "scores": scores_json(known, {each: _played_by(seat, visitor) for each, seat in kept.seats.items()}, say),
        "game": {
            "id": hosted.id,
            "side": own[0].home if len(own) == 1 else "south",
            "status": _status(hosted, say),
            "note": _note(hosted, say) if own or visitor.id == kept.host else say("seat-was-taken-back"),
            "deciding": _deciding(hosted),
            "turn": turn and turn_json(turn, say),
            "lookLine": line,
            "hasLook": bool(hosted.looks),
            "log": _log(hosted, visitor.say, line),
            "isRunning": hosted.is_running,
            "isReal": hosted.is_real,
            "isHost": visitor.id == kept.host,
            "mayAmend": hosted.may_amend(visitor.id),
            "invitations": _invitations(visitor, hosted, say) if visitor.id == kept.host and hosted.is_running else [],
            "fault": hosted.fault and as_sentence(hosted.fault, say),
        },
    }


def _as_it_counts(hosted: HostedGame, line: int, say: Language) -> ShownLook:
    events = in_force(hosted.game.history).items()
    overrulings = (at for at, event in events if isinstance(event, Overruled) and event.look == line)
    return hosted.log(say).looks[max(overrulings, default=line)]


def _log(hosted: HostedGame, say: Language, up_to: int | None) -> list[JsonObject]:
    history = hosted.game.history
    undoings = [line for line, event in enumerate(history, FIRST_EVENT_LINE) if isinstance(event, Undone)]
    counting = {*in_force(history), *undoings}
    told = ((line, text) for line, text in hosted.log(say).sentences.items() if text and line <= (up_to or line))
    return [{"text": text, "isUndone": line not in counting} for line, text in told][::-1]


def _deciding(hosted: HostedGame) -> list[str]:
    decision = hosted.game.decision
    if decision is None or not hosted.is_running:
        return []
    planning = [turn.colour for turn in hosted.turns.values() if not turn.is_handed_in]
    return planning if planning and still_to_plan(hosted.game.state) else [decision.player]


def _status(hosted: HostedGame, say: Language) -> str:
    if not hosted.is_running:
        return say("game-was-stopped") if hosted.kept.is_stopped else winning(hosted.game.winners, say)
    return say("waiting-for", who=map(say.label, _deciding(hosted)))


def _note(hosted: HostedGame, say: Language) -> str:
    scores = [each.score for each in hosted.game.state.standings]
    return say("on-the-tie") if 0 < len(hosted.game.winners) < scores.count(max(scores)) else ""


def _played_by(seat: KeptSeat, visitor: Visitor) -> str:
    if seat.bot is not None:
        return visitor.say(f"bot-name-{seat.bot}")
    return visitor.say(
        "seat-is-free" if seat.holder is None else "seat-is-here" if seat.holder == visitor.id else "seat-is-away"
    )


def _invitations(visitor: Visitor, hosted: HostedGame, say: Language) -> list[JsonObject]:
    """A seat's secret is shown only for as long as the seat is free."""
    invitations = []
    for colour, seat in ((colour, seat) for colour, seat in hosted.kept.seats.items() if seat.bot is None):
        link = f"{visitor.hosting.link}#seat={hosted.id}.{seat.invitation}"
        invitation = {"link": link, "code": _qr_code(link), "secret": seat.invitation} if seat.holder is None else None
        is_here = seat.holder == visitor.id
        invitations.append({"colour": colour, "name": say.label(colour), "isHere": is_here, "open": invitation})
    return invitations


@lru_cache(maxsize=8)
def _qr_code(link: str) -> Asset:
    return Asset.of(segno.make_qr(link, error="m").svg_data_uri(light="white", omitsize=True))
