"""A review and advice in the terminal."""

from rich import box
from rich.table import Column, Table

from geisterschreck.cli.printing.console import new_console
from geisterschreck.errors import printable
from geisterschreck.rules.game import Position
from geisterschreck.strategy.review.reviewing import NOISE, Advice, Review
from geisterschreck.text import reviews
from geisterschreck.text.events import with_names
from geisterschreck.text.language import Language


def print_review(review: Review, say: Language) -> None:
    console, say = new_console(), with_names(say, review.end)
    console.print(printable(reviews.result(review, say)), style="bold")
    columns = (Column(say(f"column-{key}"), justify="right") for key in ("lost", "mistakes", "luck"))
    table = Table("", *columns, box=box.SIMPLE_HEAD)
    for player in review.players:
        figures = say.number(player.loss, ".1f"), str(player.mistakes), say.number(player.luck, "+z.1f")
        table.add_row(printable(say.label(player.colour)), *figures)
    console.print(table)
    console.print(say("review-units", noise=NOISE), style="dim")
    for turn in review.turning_points:
        console.print(f"\n{printable(reviews.heading(turn, say))}", style="bold")
        for label, words in zip(("you-played", "better-was"), reviews.played_and_better(turn, say), strict=True):
            console.print(printable(f"  {say(label)}: {words}"))
        console.print(printable(f"  {reviews.explanation(turn, say)}"))
        console.print(f"  {say('advice-on-it', line=turn.line - 1)}", style="dim")
    if review.decisions and not review.turning_points:
        console.print(f"\n{say('no-turning-points')}")
    if (decision := Position(review.end).decision) is not None and not decision.by_chance:
        console.print(f"\n{say('ask-for-advice', line=review.last_line)}", style="dim")


def print_advice(advice: Advice, say: Language) -> None:
    console, say = new_console(), with_names(say, advice.view.state)
    console.print(printable(say("advice-title", line=advice.line, question=advice.view.question)), style="bold")
    if not advice.options:
        console.print(say("no-advice"))
    for number, option in enumerate(advice.options, 1):
        console.print(f"\n{say('advice-option', number=number, value=option.value)}", style="bold")
        for typed, chance in reviews.to_type(option, say):
            console.print(printable(f"  {typed}" + (f"   ({chance})" if chance else "")))
    if advice.view.decision is not None and advice.view.decision.kind == "furniture":
        console.print(f"\n{say('advice-walks-follow')}", style="dim")
