"""The deck file, described to editors."""

from bierspassmotor.deck import DECK_SIZE
from bierspassmotor.deck_file import DRINKERS, FACTS, FORMAT, MOST_DRINKS, MOST_NEEDED, THUMBS, TIMES
from bierspassmotor.values import LONGEST_NAME


def schema() -> dict[str, object]:
    """A JSON Schema of the clean spelling."""

    def number(least: int, most: int) -> dict[str, object]:
        return {"type": "integer", "minimum": least, "maximum": most}

    def table(properties: dict[str, object], *required: str) -> dict[str, object]:
        return {"type": "object", "properties": properties, "required": list(required), "additionalProperties": False}

    name = {"type": "string", "minLength": 1, "maxLength": LONGEST_NAME}
    amounts = table(dict.fromkeys(DRINKERS, number(0, MOST_DRINKS)))
    card: dict[str, object] = {
        "name": name,
        "german": name | {"description": "The name in German games"},
        "copies": number(1, DECK_SIZE) | {"description": f"All cards' copies add up to {DECK_SIZE}"},
        "wins": {"enum": list(THUMBS), "description": "Which bid wins the card"},
        "needs": number(1, MOST_NEEDED) | {"default": 1, "description": "How many cards make a set"},
        "when": {"enum": list(TIMES), "default": "at-once", "description": "When it takes effect"},
        "beers": amounts | {"description": "Who drinks how many beers"},
        "shots": amounts | {"description": "Who drinks how many shots"},
        "assumed": {
            "anyOf": [{"type": "boolean"}, {"type": "array", "items": {"enum": list(FACTS)}}],
            "description": "The keys that are guesses, or true for all",
        },
    }
    cards = {"type": "array", "minItems": 1, "maxItems": DECK_SIZE, "items": table(card, "name", "copies", "wins")}
    heading: dict[str, object] = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "Bierspassmotor deck"}
    return heading | table({"format": {"const": FORMAT}, "card": cards}, "format", "card")
