"""A file for PyAV, which prints tracebacks and loses the cause if writing fails inside one of its calls."""

from collections.abc import Callable
from typing import IO, Self


class PatientFile:
    """Keeps the first error until `check`, or the end of its `with` block."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._error: OSError | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.check()

    def check(self) -> None:
        if self._error is not None:
            raise self._error

    def write(self, content: bytes) -> int:
        self._attempt(lambda: self._file.write(content))
        return len(content)

    def seek(self, offset: int, whence: int = 0) -> int:
        self._attempt(lambda: self._file.seek(offset, whence))  # it writes what is buffered
        return self.tell()

    def tell(self) -> int:
        return self._file.tell()

    def _attempt(self, step: Callable[[], object]) -> None:
        try:
            step()
        except OSError as error:
            self._error = self._error or error
