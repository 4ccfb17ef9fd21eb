"""A tournament's figures as one page of plots."""

import io
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from geisterschreck.errors import printable
from geisterschreck.filesystem import PathLike, check_output, write_whole
from geisterschreck.pictures.canvas import FAINT, INK
from geisterschreck.strategy.tournaments.statistics import Performance, SeenCount, Tournament
from geisterschreck.text.language import Language, LanguageCode

_BOT_COLOURS = ("#5ec8e5", "#f29e4c", "#b794f6", "#7bd389")
_LONGEST_NAME = 24


def draw_tournament(tournament: Tournament, path: PathLike, *, lang: LanguageCode = "en") -> None:
    """Write a .png of the win rates, the scores, and how often ghosts were seen."""
    output = check_output(path, [".png"])
    write_whole(output, tournament_png(tournament, Language(lang)))


def tournament_png(tournament: Tournament, say: Language) -> bytes:
    png = io.BytesIO()
    with style.context(Path(__file__).with_name("tournament.mplstyle"), after_reset=True):
        _figure(tournament, say).savefig(png, format="png")
    return png.getvalue()


def _figure(tournament: Tournament, say: Language) -> Figure:
    figure = Figure((16, 9), dpi=100, layout="constrained")
    axes = figure.subplot_mosaic("AABBCC;DEEEFF", width_ratios=(1.3, 1, 1, 1, 1, 1))
    failed = say("plot-failures", count=len(tournament.failures)) if tournament.failures else ""
    title = say("plot-title", count=tournament.games, seed=tournament.seed) + failed
    figure.suptitle(title, x=0.01, ha="left", size=20, weight="bold")
    _win_rates(axes["A"], tournament.bots, _BOT_COLOURS, "plot-by-bot", say)
    _scores(axes["B"], tournament.bots, say)
    _win_rates(axes["C"], tournament.seats, [FAINT] * len(tournament.seats), "plot-by-seat", say)
    _by_size(axes["D"], tournament.catches["size"], say)
    _by_door(axes["E"], tournament.catches["door"], say)
    _by_field(axes["F"], tournament.catches["field"], say)
    return figure


def _name(entrant: Performance) -> str:
    name = printable(entrant.name)
    return name if len(name) <= _LONGEST_NAME else "…" + name[1 - _LONGEST_NAME :]


def _win_rates(
    axes: Axes, entrants: Sequence[Performance], colours: Sequence[str], title_key: str, say: Language
) -> None:
    for row, (entrant, colour) in enumerate(zip(entrants, colours, strict=False)):
        axes.barh(row, entrant.win_rate, 0.4, color=colour)
        axes.plot(entrant.interval, (row, row), "|-", color=INK, ms=12, lw=1.5, mew=1.5)
        low, high = entrant.interval
        axes.text(0.01, row - 0.25, say("plot-win-rate", rate=entrant.win_rate, low=low, high=high))
    axes.axvline(1 / len(entrants), color=FAINT, ls=":", lw=1)
    axes.set_yticks(range(len(entrants)), [say.name(_name(entrant)) for entrant in entrants])
    axes.set(xlim=(0, 1), ylim=(len(entrants) - 0.5, -0.6), title=say(title_key), xlabel=say("plot-intervals"))
    axes.xaxis.set_major_formatter(PercentFormatter(1))


def _scores(axes: Axes, bots: Sequence[Performance], say: Language) -> None:
    width = 0.8 / len(bots)
    for index, (bot, colour) in enumerate(zip(bots, _BOT_COLOURS, strict=False)):
        places = np.array(list(bot.scores)) + (index + 0.5) * width - 0.4
        label = f" {_name(bot)}: {say.number(bot.mean_score, '.1f')}"
        axes.bar(places, list(bot.scores.values()), width, color=colour, label=label)
    axes.set(title=say("plot-scores"), xlabel=say("plot-points"), ylabel=say("plot-games"))
    axes.margins(y=0.1 * len(bots))
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(integer=True))
    axes.legend(frameon=False, loc="upper left")


def _share(catches: SeenCount) -> float:
    return catches.seen / catches.judged if catches.judged else np.nan


def _by_size(axes: Axes, catches: Mapping[str, SeenCount], say: Language) -> None:
    bars = axes.bar(list(map(say.name, catches)), np.nan_to_num([_share(each) for each in catches.values()]))
    labels = [say("plot-out-of", part=say.number(each.seen, ","), count=each.judged) for each in catches.values()]
    axes.bar_label(bars, labels, size=9, padding=3)
    axes.set(title=say("plot-by-size"), ylabel=say("plot-share-seen"))
    axes.margins(y=0.15)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))


def _by_door(axes: Axes, catches: Mapping[str, SeenCount], say: Language) -> None:
    doors = [name.rsplit("-", 1) for name in catches]
    sides = list(dict.fromkeys(side for side, _ in doors))
    places = np.array([index + sides.index(side) for index, (side, _) in enumerate(doors)])
    axes.bar(places, np.nan_to_num([_share(each) for each in catches.values()]))
    axes.set_xticks(places, [number for _, number in doors])
    below = axes.secondary_xaxis(-0.06)
    below.set_ticks(places.reshape(len(sides), -1).mean(axis=1), list(map(say.name, sides)))
    below.tick_params(length=0)
    below.spines[:].set_visible(False)
    axes.set(title=say("plot-by-door"))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))


def _by_field(axes: Axes, catches: Mapping[str, SeenCount], say: Language) -> None:
    letters = list(dict.fromkeys(field[0] for field in catches))
    shares = np.array([_share(each) for each in catches.values()]).reshape(len(letters), -1).T
    axes.imshow(shares, origin="lower", cmap="cividis", vmin=0, vmax=1)
    for index, each in enumerate(catches.values()) if len(letters) <= 8 else ():
        words = say("plot-out-of" if each.judged else "plot-none", part=f"{_share(each):.0%}", count=each.judged)
        colour = "black" if _share(each) > 0.6 else INK
        axes.text(index // len(letters), index % len(letters), words, ha="center", va="center", size=9, color=colour)
    axes.set_xticks(range(len(letters)), letters)
    axes.set_yticks(range(len(letters)), map(str, range(1, len(letters) + 1)))
    axes.set(title=say("plot-by-field"))
