"""A tournament's figures as one page of plots."""

import io
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib import rc
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from geisterschreck.errors import printable
from geisterschreck.filesystem import PathLike, check_output, write_whole
from geisterschreck.pictures.canvas import FAINT, INK, PAPER, SEEN, own_style
from geisterschreck.strategy.tournaments.statistics import Performance, SeenCount, Tournament
from geisterschreck.text.language import LanguageCode

_BOT_COLOURS = ("#5ec8e5", "#f29e4c", "#b794f6", "#7bd389")
_LONGEST_NAME = 24


def draw_tournament(tournament: Tournament, path: PathLike, *, lang: LanguageCode = "en") -> None:
    """Write a .png."""
    output = check_output(path, [".png"])
    write_whole(output, plots_png(tournament))


def plots_png(tournament: Tournament) -> bytes:
    png = io.BytesIO()
    with own_style():
        _darken()
        _figure(tournament).savefig(png, format="png")
    return png.getvalue()


def _darken() -> None:
    rc("figure", facecolor=PAPER)
    rc(
        "axes",
        facecolor=PAPER,
        edgecolor=FAINT,
        labelcolor=FAINT,
        titlelocation="left",
        titleweight="bold",
        titlepad=10,
    )
    rc("axes.spines", top=False, right=False)
    rc("xtick", color=FAINT, labelcolor=INK)
    rc("ytick", color=FAINT, labelcolor=INK)
    rc("text", color=INK, parse_math=False)
    rc("font", size=11)
    rc("figure.constrained_layout", h_pad=0.12, w_pad=0.12)


def _figure(tournament: Tournament) -> Figure:
    figure = Figure((16, 9), dpi=100, layout="constrained")
    axes = figure.subplot_mosaic("AABBCC;DEEEFF", width_ratios=(1.3, 1, 1, 1, 1, 1))
    failed = f"; {len(tournament.failures):,} more failed" if tournament.failures else ""
    title = f"{tournament.games:,} games with the seats rotated, seed {tournament.seed}{failed}"
    figure.suptitle(title, x=0.01, ha="left", size=20, weight="bold")
    _win_rates(axes["A"], tournament.bots, _BOT_COLOURS, "Wins by bot")
    _scores(axes["B"], tournament.bots)
    _win_rates(axes["C"], tournament.seats, [FAINT] * len(tournament.seats), "Wins by seat; the first starts")
    _by_size(axes["D"], tournament.catches["size"])
    _by_door(axes["E"], tournament.catches["door"])
    _by_field(axes["F"], tournament.catches["field"])
    return figure


def _name(showing: Performance) -> str:
    name = printable(showing.name)
    return name if len(name) <= _LONGEST_NAME else "…" + name[1 - _LONGEST_NAME :]


def _win_rates(axes: Axes, showings: Sequence[Performance], colours: Sequence[str], title: str) -> None:
    for row, (showing, colour) in enumerate(zip(showings, colours, strict=False)):
        axes.barh(row, showing.win_rate, 0.4, color=colour)
        axes.plot(showing.interval, (row, row), "|-", color=INK, ms=12, lw=1.5, mew=1.5)
        axes.text(0.01, row - 0.25, "{:.0%} ({:.0%} to {:.0%})".format(showing.win_rate, *showing.interval))
    axes.axvline(1 / len(showings), color=FAINT, ls=":", lw=1)
    axes.set_yticks(range(len(showings)), map(_name, showings))
    axes.set(xlim=(0, 1), ylim=(len(showings) - 0.5, -0.6), title=title, xlabel="with 95% intervals")
    axes.xaxis.set_major_formatter(PercentFormatter(1))


def _scores(axes: Axes, bots: Sequence[Performance]) -> None:
    width = 0.8 / len(bots)
    for index, (bot, colour) in enumerate(zip(bots, _BOT_COLOURS, strict=False)):
        places = np.array(list(bot.scores)) + (index + 0.5) * width - 0.4
        axes.bar(places, list(bot.scores.values()), width, color=colour, label=f" {_name(bot)}: {bot.mean_score:.1f}")
    axes.set(title="Scores, and their mean", xlabel="points", ylabel="games")
    axes.margins(y=0.1 * len(bots))
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(integer=True))
    axes.legend(frameon=False, loc="upper left")


def _share(catches: SeenCount) -> float:
    return catches.seen / catches.judged if catches.judged else np.nan


def _by_size(axes: Axes, catches: Mapping[str, SeenCount]) -> None:
    bars = axes.bar(list(catches), np.nan_to_num([_share(each) for each in catches.values()]), color=SEEN)
    axes.bar_label(bars, [f"{each.seen:,}\nof {each.judged:,}" for each in catches.values()], size=9, padding=3)
    axes.set(title="Seen, by size", ylabel="of the ghosts in a look")
    axes.margins(y=0.15)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))


def _by_door(axes: Axes, catches: Mapping[str, SeenCount]) -> None:
    doors = [name.rsplit("-", 1) for name in catches]
    sides = list(dict.fromkeys(side for side, _ in doors))
    places = np.array([index + sides.index(side) for index, (side, _) in enumerate(doors)])
    axes.bar(places, np.nan_to_num([_share(each) for each in catches.values()]), color=SEEN)
    axes.set_xticks(places, [number for _, number in doors])
    below = axes.secondary_xaxis(-0.06)
    below.set_ticks(places.reshape(len(sides), -1).mean(axis=1), sides)
    below.tick_params(length=0)
    below.spines[:].set_visible(False)
    axes.set(title="Seen, by door")
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))


def _by_field(axes: Axes, catches: Mapping[str, SeenCount]) -> None:
    letters = list(dict.fromkeys(field[0] for field in catches))
    shares = np.array([_share(each) for each in catches.values()]).reshape(len(letters), -1).T
    axes.imshow(shares, origin="lower", cmap="cividis", vmin=0, vmax=1)
    for index, each in enumerate(catches.values()) if len(letters) <= 8 else ():
        words = f"{_share(each):.0%}\nof {each.judged:,}" if each.judged else "none"
        colour = PAPER if _share(each) > 0.6 else INK
        axes.text(index // len(letters), index % len(letters), words, ha="center", va="center", size=9, color=colour)
    axes.set_xticks(range(len(letters)), letters)
    axes.set_yticks(range(len(letters)), map(str, range(1, len(letters) + 1)))
    axes.set(title="Seen, by field; north is up")
