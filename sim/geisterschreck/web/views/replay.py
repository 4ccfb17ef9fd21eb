from geisterschreck.strategy.bots.loading import BOTS
from geisterschreck.text.language import Language
from geisterschreck.web.replay import Replay
from geisterschreck.web.views.assets import JsonObject
from geisterschreck.web.views.looks import recorded_look_json
from geisterschreck.web.views.scores import scores_json
from geisterschreck.web.views.stage import game_stage_json


def replay_json(replay: Replay, moment: int) -> JsonObject:
    record, log, (line, caption) = replay.record, replay.log, replay.moments[moment]
    state, say = log.states[line], log.narrator.say
    players = {player.colour: _named(bot, say) for player, bot in zip(state.players, record.bots, strict=True)}
    return {
        "stage": game_stage_json(state, say),
        "look": recorded_look_json(log.looks[line], say) if line in log.looks else None,
        "scores": scores_json(state, players, say),
        "replay": {
            "title": record.path.stem,
            "moment": moment,
            "last": len(replay.moments) - 1,
            "caption": caption,
            "looks": [index for index, (at, _) in enumerate(replay.moments) if at in log.looks],
        },
    }


def _named(bot: str, say: Language) -> str:
    return say(f"bot-name-{bot}") if bot in BOTS else say.name(bot)[:60]
