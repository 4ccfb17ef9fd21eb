"""Ghosts as a commentator would name them: "Mia's small ghost", or "the small red ghost"."""

from collections import Counter
from collections.abc import Iterable

from geisterschreck.text.language import GHOST_NAME, Language


class SpokenLanguage(Language):
    """It leaves out a ghost's number, which nobody can see on the ghost."""

    def name(self, identifier: str) -> str:
        return self._ghosts(identifier, "nom", 1) or super().name(identifier)

    def piece(self, identifier: str, case: str = "acc") -> str:
        return self._ghosts(identifier, case, 1) or super().piece(identifier, case)

    def several(self, values: Iterable[object], form: tuple[str, ...]) -> list[str]:
        """Ghosts that look alike are counted."""
        if form not in (("name",), ("nom",), ("acc",), ("dat",)):
            return super().several(values, form)
        names, case = list(map(str, values)), "nom" if form == ("name",) else form[0]
        alike = {self.name(name): name for name in names}
        counts = Counter(map(self.name, names))
        single = dict(zip(alike, super().several(alike.values(), form), strict=True))
        return [self._ghosts(name, case, counts[spoken]) or single[spoken] for spoken, name in alike.items()]

    def _ghosts(self, identifier: str, case: str, count: int) -> str | None:
        if not (ghost := GHOST_NAME.fullmatch(identifier)):
            return None
        colour, size = ghost[1], ghost[2]
        kind = "colour" if colour in self._phrases["adjectives"] and colour not in self._players else "player"
        form = "many" if count > 1 and case != "dat" else "many-dat" if count > 1 else case
        words = {word: self._phrases["adjectives"].get(word, word) for word in (colour, size)}
        return str(self._phrases[f"ghost-of-a-{kind}"][form]).format(
            count=count, size=words[size], colour=words[colour], who=self.label(colour)
        )
