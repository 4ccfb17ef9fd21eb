"""All that a visitor's page shows."""

from functools import cache

from geisterschreck.scene.colours import player_colour
from geisterschreck.strategy.bots.loading import BOTS
from geisterschreck.text import verdicts
from geisterschreck.text.language import LANGUAGES, Language, phrases_in
from geisterschreck.web.refusals import as_sentence
from geisterschreck.web.uploads import LARGEST_UPLOAD_BYTES
from geisterschreck.web.views.assets import Asset, JsonObject
from geisterschreck.web.views.game import game_json
from geisterschreck.web.views.replay import replay_json
from geisterschreck.web.views.sandbox import sandbox_json
from geisterschreck.web.views.stage import css_colour
from geisterschreck.web.visitor import Visitor


def page_json(visitor: Visitor) -> JsonObject:
    say, document = visitor.say, visitor.document
    return {
        "language": _language(say.code),
        "largestUpload": LARGEST_UPLOAD_BYTES,
        "isPrivate": visitor.hosting.is_private,
        "box": _box(visitor),
        "canUndo": False,
        "canRedo": False,
        "work": visitor.work and {"label": as_sentence(visitor.work[0], say), "share": visitor.work[1].share},
        "notices": [as_sentence(notice, say) for notice in visitor.notices],
        "document": document and {"title": document.title, "isPicture": document.ending == ".png"},
    } | _screen(visitor)


def _screen(visitor: Visitor) -> JsonObject:
    if (game := visitor.game) is not None:
        with game.lock:
            return game_json(visitor, game)
    if visitor.replay is not None and visitor.kept.screen == "replay":
        return replay_json(visitor.replay, visitor.kept.moment)
    return sandbox_json(visitor)


def _box(visitor: Visitor) -> JsonObject:
    """A new game starts from the sandbox's edition and house rules."""
    say, scenario = visitor.say, visitor.sandbox.scenario
    edition, rules = scenario.hall.edition, scenario.rules
    colours = dict.fromkeys(ghost.colour or "" for ghost in edition.ghosts)
    return {
        "colours": [
            {"name": each, "label": say.label(each), "paint": css_colour(player_colour(edition, each))}
            for each in colours
        ],
        "rules": {"mirror": rules.mirror, "ghosts_give_cover": rules.ghosts_give_cover, "eye": rules.eye},
        "houseRules": verdicts.house_rules(rules, say),
    }


@cache
def _language(code: str) -> Asset:
    say = Language(code)
    return Asset.of(
        {
            "code": code,
            "all": {each: Language(each)("language-name") for each in LANGUAGES},
            "words": phrases_in(code, "table_page.toml"),
            "bots": {bot: {"name": say(f"bot-name-{bot}"), "about": say(f"bot-about-{bot}")} for bot in BOTS},
        }
    )
