"""Where a game stands."""

from collections.abc import Mapping

from geisterschreck.rules.options import ROUNDS
from geisterschreck.rules.state import State
from geisterschreck.scene.colours import player_colour
from geisterschreck.text import verdicts
from geisterschreck.text.events import midnight_effect
from geisterschreck.text.language import Language
from geisterschreck.web.views.assets import JsonObject
from geisterschreck.web.views.stage import css_colour


def scores_json(state: State, players: Mapping[str, str], say: Language) -> JsonObject:
    """`players` says who plays each colour."""
    cards = {hand.colour: hand.card for hand in state.hands}
    rows = [
        {
            "colour": each.colour,
            "paint": css_colour(player_colour(state.hall.edition, each.colour)),
            "name": say.label(each.colour),
            "detail": " · ".join(filter(None, [say.label(each.home), players[each.colour]])),
            "score": each.score,
            "card": say("steps", count=cards[each.colour].steps) if each.colour in cards else "",
            "ghosts": {
                say(f"label-{place}"): [state.ghost(name).size for name in getattr(each, place)]
                for place in ("supply", "hall", "out")
            },
        }
        for each in state.standings
    ]
    card = state.midnight
    return {
        "heading": say("round-of", round=state.round, rounds=ROUNDS) if state.round else say("set-up"),
        "players": rows,
        "midnight": card and {"title": say(f"card-{card}"), "effect": midnight_effect(card, say, state.foreseen)},
        "notes": [*filter(None, [say("scoring"), verdicts.house_rules(state.options.rules, say)])],
    }
