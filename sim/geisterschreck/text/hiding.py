"""Hiding spots in plain words, for pictures and the terminal alike."""

from geisterschreck.sight import HouseRules
from geisterschreck.strategy.hiding.map import HidingMap
from geisterschreck.strategy.hiding.spot import HidingSpot
from geisterschreck.text.language import Language


def headline(hiding: HidingMap, say: Language) -> str:
    size = say(f"a-{hiding.hall.edition.piece(hiding.ghost).size}-ghost")
    key = "spots-at-any-door" if hiding.door is None else "spots-after-a-door"
    text = say(
        key, spots=say("spot-count", count=len(hiding.heat.places)), size=size, ghost=hiding.ghost, door=hiding.door
    )
    if not (hiding.outlook and (looks := hiding.outlook.looks)):
        return text
    if len(looks[0]) > 1:
        text += f" {say('opposite-door-looks-too')}"
    doors = [look[0] for look in looks]
    sides = {hiding.hall.board.door(door).side for door in doors}
    if len(doors) <= len(sides):
        return f"{text} {say('next-door-is', doors=doors)}"
    return f"{text} {say('next-side-is', side=min(sides))}" if len(sides) == 1 else text


def both_chances(spot: HidingSpot, rules: HouseRules, say: Language) -> str:
    return say(f"chances-by-{rules.eye}", middle=say.percent(spot.chance_middle), any=say.percent(spot.chance_any_eye))


def whereabouts(spot: HidingSpot, say: Language) -> str:
    pieces = {"spot-on": spot.on, "spot-inside": spot.inside, "spot-under": spot.under}
    return next((say(key, piece=piece) for key, piece in pieces.items() if piece), say("spot-on-the-floor"))
