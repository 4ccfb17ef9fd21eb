"""Commands for a game."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from geisterschreck.errors import InputError
from geisterschreck.formats.record.lines import read_action
from geisterschreck.formats.scenario.scenario import Scenario
from geisterschreck.messages import Message
from geisterschreck.web.commands.registry import command
from geisterschreck.web.games.drafts.correction import CorrectionDraft
from geisterschreck.web.games.hosted_game import HostedGame
from geisterschreck.web.games.lobby import GameForm
from geisterschreck.web.gestures import Gesture
from geisterschreck.web.kept.formats import Id
from geisterschreck.web.views.stage import preview_json
from geisterschreck.web.visitor import Visitor


@contextmanager
def _looking_at(visitor: Visitor) -> Iterator[HostedGame]:
    if (game := visitor.game) is None:
        raise InputError(Message("not-possible-now"))
    with game.lock:
        yield game


@contextmanager
def _playing(visitor: Visitor, *, as_host: bool = False) -> Iterator[HostedGame]:
    with _looking_at(visitor) as game:
        if as_host and visitor.id != game.kept.host:
            raise InputError(Message("only-the-host"))
        yield game
        game.go_on()


@contextmanager
def _amending(visitor: Visitor) -> Iterator[HostedGame]:
    with _playing(visitor, as_host=True) as game:
        if not game.may_amend(visitor.id):
            raise InputError(Message("only-in-manual-games"))
        yield game


@command
def start_game(visitor: Visitor, form: GameForm) -> None:
    visitor.sit_at(visitor.hosting.lobby.start(form, visitor.sandbox.scenario, visitor.id, visitor.say))


@command
def join(visitor: Visitor, game: Id, invitation: str) -> None:
    if game not in visitor.hosting.lobby.shelf:
        raise InputError(Message("invitation-is-used"))
    hosted = visitor.hosting.lobby.find(game)
    with hosted.lock:
        hosted.join(visitor.id, invitation)
        visitor.sit_at(hosted)
        hosted.go_on()


@command
def invite_again(visitor: Visitor, colour: str) -> None:
    with _playing(visitor, as_host=True) as game:
        if colour not in game.kept.seats or game.kept.seats[colour].bot:
            raise InputError(Message("not-possible-now"))
        game.invite(colour)


@command
def draft(visitor: Visitor, turn: str, gesture: Gesture) -> None:
    with _playing(visitor) as game:
        own = game.turn_named(visitor.id, turn)
        own.drafts.append(own.draft.after(gesture))


@command
def preview_draft(visitor: Visitor, turn: str, gesture: Gesture) -> dict[str, Any]:
    with _looking_at(visitor) as game:
        present = game.turn_named(visitor.id, turn).draft
    shown, after = present.outcome, present.after(gesture).outcome
    return preview_json(shown.hall, after.hall, shown.options.rules, (), visitor.say)


@command
def choose(visitor: Visitor, turn: str, answer: dict[str, Any] | None) -> None:
    """The earlier choice goes in any case, so that it cannot be confirmed in place of one that was refused."""
    with _playing(visitor) as game:
        own = game.turn_named(visitor.id, turn)
        del own.drafts[1:]
        if answer is not None:
            own.drafts.append(own.draft.choosing(read_action(answer)))


@command
def confirm(visitor: Visitor, turn: str) -> None:
    with _playing(visitor) as game:
        game.confirm(game.turn_named(visitor.id, turn))


@command
def set_up_at_random(visitor: Visitor) -> None:
    with _playing(visitor) as game:
        for seat in game.kept.seats.values():
            seat.sets_up_at_random |= seat.holder == visitor.id


@command
def try_again(visitor: Visitor) -> None:
    with _playing(visitor) as game:
        game.fault = None


@command
def stop_game(visitor: Visitor) -> None:
    with _playing(visitor, as_host=True) as game:
        game.kept.is_stopped = game.game.decision is not None


@command
def close_look(visitor: Visitor, line: int) -> None:
    with _looking_at(visitor) as game:
        if line == visitor.waiting_look(game):
            visitor.kept.games[game.id] = line


@command
def show_the_last_look(visitor: Visitor) -> None:
    with _looking_at(visitor) as game:
        looks = game.looks
        latest = [line for line, look in looks.items() if look.round == looks[max(looks)].round]
        visitor.kept.games[game.id] = min(latest, default=len(game.game.history) + 2) - 1


@command
def overrule(visitor: Visitor, ghost: str, seen: bool, door: str) -> None:
    with _amending(visitor) as game:
        game.game = game.game.overrule(ghost, seen=seen, door=door)


@command
def correct(visitor: Visitor, is_on: bool) -> None:
    with _amending(visitor) as game:
        game.correction = None
        if is_on:
            game.begin_correction()


@command
def keep_as_measured(visitor: Visitor, turn: str, is_on: bool) -> None:
    with _playing(visitor, as_host=True) as game:
        own = game.turn_named(visitor.id, turn)
        if isinstance(present := own.draft, CorrectionDraft):
            own.drafts.append(replace(present, as_measured=is_on).first_legal([present.actions]))


@command
def dispute_the_look(visitor: Visitor) -> None:
    """A real table is open to everybody's eyes, so its looks may go to the sandbox while it is played."""
    with _looking_at(visitor) as game:
        line, say = visitor.waiting_look(game), visitor.say
        if line is None or (game.is_running and not game.is_real):
            raise InputError(Message("not-possible-now"))
        look = game.log(say).looks[line]
        title = Message("title-of-a-round", name=game.kept.title(say), round=look.looked.round)
    rules = look.state.options.rules
    visitor.open(Scenario(look.state.hall, title=title, door=look.looked.door, rules=rules, warnings=look.doubts))


@command
def replay_the_game(visitor: Visitor) -> None:
    with _looking_at(visitor) as game:
        record = game.record(visitor.say)
    visitor.open(record)
