"""Forts in plain words, for pictures and the terminal alike."""

from geisterschreck.rules.actions import Move
from geisterschreck.strategy.search.forts import Fort
from geisterschreck.text.language import Language
from geisterschreck.text.notation import spell_for_people


def wishes(cover: tuple[str, ...], expose: tuple[str, ...], say: Language) -> list[str]:
    return [say(key, names=names) for key, names in (("to-cover", cover), ("to-expose", expose)) if names]


def how_placed(move: Move, say: Language) -> str:
    ways = [say(f"on-its-{move.lie}") if move.lie else say("move-kind-upright"), say("fort-turned", turn=move.turn)]
    ways += [say(key, piece=base) for key, base in (("spot-on", move.on), ("leaning-on", move.lean)) if base]
    return ", ".join(ways)


def after_a_slip(score: float | None, stays: float, say: Language) -> str:
    if score is None:
        return say("slip-falls")
    least = say.percent(score) if score == 1 else say("slip-score", score=score)
    return least + (say("slip-falls-at-times", share=1 - stays) if stays < 1 else "")


def doors_counted(fort: Fort, say: Language) -> str:
    doors, board = fort.goal.next_doors.doors, fort.hall.board
    if len(doors) == len(board.doors):
        return say("fort-all-doors")
    return say("fort-some-doors", count=len(doors), sides=list(dict.fromkeys(door.side for door in doors)))


def weaknesses(fort: Fort, say: Language, *, is_brief: bool = False) -> list[str]:
    """Say what is left of the score under the other rule for the eye, after a slip, and after an attack."""
    is_middle = fort.goal.rules.eye == "middle"
    lines = [
        say("fort-any-eye", score=fort.score_any_eye) if is_middle else say("fort-middle", score=fort.score_middle),
        say("fort-slip", outcome=after_a_slip(fort.slip_score, fort.slip_stays, say)),
    ]
    if fort.attack is None or fort.attack_score >= fort.score:
        return [*lines, say("fort-no-attack")]
    move = say.name(fort.attack.move.piece) if is_brief else spell_for_people(fort.attack.move, say)
    return [*lines, say("fort-attack", score=fort.attack_score, move=move)]
