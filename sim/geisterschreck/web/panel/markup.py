"""The panel's HTML. Every value goes through `Markup.format`, so users' text stays text."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup

from geisterschreck.errors import printable
from geisterschreck.hall import Hall
from geisterschreck.rules.events import Judged
from geisterschreck.rules.options import ROUNDS
from geisterschreck.rules.state import DrawnCard, State
from geisterschreck.scene.colours import Colour, chance_colours, ghost_colour, player_colour
from geisterschreck.sight import HouseRules, Sighting
from geisterschreck.text import verdicts
from geisterschreck.text.events import midnight_effect, with_names
from geisterschreck.text.language import Language
from geisterschreck.web.panel.keyhole_pictures import Views
from geisterschreck.web.viewer import marks


def text(sentence: str, kind: str = "plain") -> Markup:
    return Markup('<p class="gs {}">{}</p>').format(kind, printable(sentence))


def texts(lines: Iterable[str], kind: str = "plain") -> Markup:
    return Markup().join(text(line, kind) for line in lines)


def cautions(warnings: Iterable[str], say: Language) -> Markup:
    return texts((say("warning-first", warning=warning) for warning in warnings), "news")


def summary(door: str, ghosts: Sequence[Sighting | Judged], say: Language) -> str:
    return verdicts.count_seen(door, sum(ghost.seen for ghost in ghosts), len(ghosts), say)


def headline(door: str, ghosts: Sequence[Sighting | Judged], say: Language) -> Markup:
    seen = [say.name(ghost.name) for ghost in ghosts if ghost.seen]
    return Markup('<p class="gs title">{}<small>{}</small></p>').format(summary(door, ghosts, say), ", ".join(seen))


def look(
    hall: Hall, ghosts: Sequence[Sighting | Judged], views: Views | None, say: Language, *, is_stale: bool = False
) -> Markup:
    """List the ghosts, the seen ones first. Stale pictures are dimmed until new ones come."""
    picture = Markup('<img class="panorama {}" src="{}" alt="{}">') if views else Markup('<div class="panorama"></div>')
    closeups = views.closeups if views and not is_stale else {}
    rows = (_ghost(ghost, hall, closeups.get(ghost.name), say) for ghost in sorted(ghosts, key=lambda g: not g.seen))
    panorama = picture.format("stale" * is_stale, views and views.panorama, say("view"))
    return Markup('<div class="gs">{}<ul>{}</ul></div>').format(panorama, Markup().join(rows))


def _ghost(ghost: Sighting | Judged, hall: Hall, closeup: str | None, say: Language) -> Markup:
    if ghost.seen:
        details = [say.listing(say(f"way-{way}") for way in ghost.via)] if ghost.via else []
        details += [say("share-shows", share=verdicts.share_of_outline(ghost.share, say))] if ghost.share else []
        details += filter(None, [verdicts.with_the_eye(ghost, say)]) if isinstance(ghost, Sighting) else []
    else:
        details = [say("hidden-by", cover=ghost.covered_by)] if ghost.covered_by else []
        details += [say("reason-undecided")] if ghost.undecided else []
    picture = Markup('<img src="{}" alt="">').format(closeup) if closeup else ""
    row = '<li data-ghost="{}" class="{}"><i style="{}">{}</i><span>{}<small>{}</small></span><b>{}</b></li>'
    verdict, tint = "seen" if ghost.seen else "hidden", _tint(ghost_colour(hall[ghost.name]))
    name = say.name(ghost.name)
    return Markup(row).format(ghost.name, verdict, tint, picture, name, ", ".join(details), say(f"label-{verdict}"))


def doors_key(ghost: str, count: int, hall: Hall, say: Language) -> Markup:
    summary = say("doors", count=count, all=len(hall.board.doors))
    key = [(marks.SEES, say("door-sees")), (marks.DOES_NOT_SEE, say("door-does-not-see"))]
    swatches = Markup(" ").join(
        Markup('<i style="{}"></i>{}').format(_tint(colour), meaning) for colour, meaning in key
    )
    return Markup('<p class="gs key">{}: {}.<br>{}</p>').format(say.name(ghost), summary, swatches)


def heat_key(say: Language) -> Markup:
    stops = ", ".join("rgb({}, {}, {})".format(*chance_colours(step / 4)) for step in range(5))
    bar = '<p class="gs heat">{}<span style="background: linear-gradient(to right, {})"></span>{}</p>'
    return text(say("chance-hidden")) + Markup(bar).format(say.percent(0), stops, say.percent(1))


def scoreboard(state: State, bots: Sequence[str], active: str | None, say: Language) -> Markup:
    hall, places = state.hall, ("supply", "hall", "out")
    heading = text(say("round-of", round=state.round, rounds=ROUNDS) if state.round else say("set-up"), "title")
    head = Markup().join(Markup("<th>{}</th>").format(say(f"label-{key}")) for key in (*places, "score"))
    rows = []
    for player, bot in zip(state.standings, bots, strict=False):
        groups = Markup().join(
            Markup("<td>{}</td>").format(_ghost_icons(getattr(player, key), hall, say)) for key in places
        )
        detail = f"{say.name(player.home)} · {say.name(bot)}"
        rows.append(
            Markup('<tr style="{}" class="{}"><th>{}<small>{}</small></th>{}<td class="score">{}</td></tr>').format(
                _tint(player_colour(hall.edition, player.colour)),
                "active" * (player.colour == active),
                with_names(say, state).label(player.colour),
                printable(detail[:60]),
                groups,
                player.score,
            )
        )
    table = Markup('<table class="gs scores"><tr><th></th>{}</tr>{}</table>').format(head, Markup().join(rows))
    return heading + table + house_rules(state.options.rules, say)


def _ghost_icons(names: Iterable[str], hall: Hall, say: Language) -> Markup:
    known = {ghost.name: ghost.size for ghost in hall.edition.ghosts}
    return Markup().join(Markup('<i class="{}" title="{}"></i>').format(known.get(n), say.name(n)) for n in names)


def card(hand: DrawnCard, hall: Hall, say: Language) -> Markup:
    steps = say("steps-left", left=hand.steps_left, steps=hand.card.steps)
    furniture = ", ".join(say.name(name) for name in hand.card.furniture) or say("no-furniture")
    tint = _tint(player_colour(hall.edition, hand.colour))
    return Markup('<p class="gs card" style="{}"><b>{}</b>{}</p>').format(tint, steps, furniture)


def house_rules(rules: HouseRules, say: Language) -> Markup:
    return texts(filter(None, [verdicts.house_rules(rules, say)]), "news")


def midnight(key: str, foreseen: int | None, say: Language) -> Markup:
    title, effect = say(f"card-{key}"), midnight_effect(key, say, foreseen)
    return Markup('<p class="gs midnight"><b>☾ {}</b>{}</p>').format(title, effect)


def _tint(colour: Colour) -> str:
    return "--colour: rgb({}, {}, {})".format(*colour)
