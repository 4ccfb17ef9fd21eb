"""A game with its seats, and the file that it is resumed from."""

import json
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from bierspassmotor import deck_file, values
from bierspassmotor.bots import BOTS
from bierspassmotor.chance import SEEDS
from bierspassmotor.deck import Deck
from bierspassmotor.errors import InputError, located, shown
from bierspassmotor.files import read_text, write_whole
from bierspassmotor.game import ROUND_LENGTH, Game, new_game, replayed
from bierspassmotor.text import folded
from bierspassmotor.words import read_language

FORMAT = 2  # it lets a card have fewer copies than its set needs, as defining cards at the table can leave it
LARGEST_FILE_BYTES = 500_000
HUMAN = "human"


@dataclass(frozen=True, kw_only=True)
class SavedGame:
    """`bots` has a bot's name or "human" for each seat. `names` is empty if the seats are just numbered."""

    game: Game
    bots: tuple[str, ...]
    names: tuple[str, ...]
    language: str
    tokens: bool

    def __post_init__(self) -> None:
        if self.names and len(self.names) != len(self.bots):
            raise InputError(f"{len(self.bots)} players need {len(self.bots)} names, not {len(self.names)}.")
        if self.game.seed is None and set(self.bots) != {HUMAN}:
            raise InputError("the scorekeeper counts for people at a real table, so no seat can be a bot.")


def read_seats(bots: object) -> tuple[str, ...]:
    german = {"mensch": HUMAN, "zufall": "random", "zaehler": "counter"}
    return tuple(values.read_choice(bot, (HUMAN, *BOTS), german, "bot") for bot in values.read_list(bots))


def read_names(written: object) -> tuple[str, ...]:
    names: dict[str, str] = {}
    for name in map(values.read_name, values.read_list(written)):
        if folded(name) in names:
            raise InputError(f"two players are called {shown(name)}. Tell them apart.")
        names[folded(name)] = name
    return tuple(names.values())


def save(saved: SavedGame, path: Path) -> None:
    game = saved.game
    document = {
        "format": FORMAT if any(card.copies < card.needs for card in game.deck.cards) else 1,
        "language": saved.language,
        "tokens": saved.tokens,
        "seed": game.seed,
        "bots": saved.bots,
        "names": saved.names,
        "deck": deck_file.to_document(game.deck),
    }
    lines = [f'  "{key}": {json.dumps(value, ensure_ascii=False)},' for key, value in document.items()]
    auctions = ({"card": auction.pot[-1].name, "bids": auction.bids} for auction in game.history)
    rows = ",\n".join(f"    {json.dumps(auction, ensure_ascii=False)}" for auction in auctions)
    write_whole(path, "\n".join(["{", *lines, '  "auctions": [', rows, "  ]", "}", ""]))


def load(path: Path, corrected_deck: Deck | None = None) -> SavedGame:
    """Plays the auctions again, so that the file cannot hold a position that the rules do not allow."""
    with located(path):
        document = _parse(read_text(path, LARGEST_FILE_BYTES))
        readers: values.Readers = {
            "format": str,
            "language": read_language,
            "tokens": values.read_flag,
            "seed": lambda seed: None if seed is None else values.read_number(seed, 0, SEEDS - 1),
            "bots": read_seats,
            "names": read_names,
            "deck": partial(deck_file.from_document, is_guessed=values.read_format(document, FORMAT) > 1),
            "auctions": values.read_list,
        }
        table = values.read_table(document, readers)
        _, seed, deck, auctions = map(table.pop, ("format", "seed", "deck", "auctions"))
        if seed is not None and corrected_deck not in (None, deck):
            raise InputError("it was shuffled from another deck. Leave out --deck; the file holds its own.")
        with located("bots"):
            game = new_game(len(table["bots"]), seed=seed, deck=corrected_deck or deck, manual=seed is None)
        for number, auction in enumerate(auctions, 1):
            with located(f"auction {number}"):
                game = replayed(game, **values.read_table(auction, {"card": values.read_name, "bids": _bids}))
        return SavedGame(game=game, **table)


def _bids(bids: object) -> list[int]:
    return [values.read_number(bid, 1, ROUND_LENGTH) for bid in values.read_list(bids)]


def _parse(text: str) -> object:
    def without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
        table: dict[str, object] = {}
        for key, value in pairs:
            if key in table:
                raise ValueError(f"the key {shown(key)} is given twice")
            table[key] = value
        return table

    try:
        return json.loads(text, object_pairs_hook=without_repeats)
    except RecursionError:
        raise InputError("it is nested too deeply to be a saved game.") from None
    except ValueError as error:
        raise InputError(f"not a saved game in valid JSON: {error}.") from None
