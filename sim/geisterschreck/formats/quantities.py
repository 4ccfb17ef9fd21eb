"""Numbers and switches as people write them: "13,5 cm", "90°", "ja"."""

import re
import unicodedata
from collections.abc import Mapping
from functools import partial
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, WithJsonSchema

from geisterschreck.hall.units import MILLIMETRES, unit_named
from geisterschreck.messages import Message

DIMENSIONS = (Message("dimension-width"), Message("dimension-depth"), Message("dimension-height"))

_DEGREES = {"°": 1.0, "deg": 1.0, "degrees": 1.0, "grad": 1.0}
_SQUARE_MILLIMETRES = {"mm2": 1.0, "cm2": 100.0}
_SWITCHES = {"true": True, "yes": True, "ja": True, "false": False, "no": False, "nein": False}
_QUANTITY = re.compile(r"([-+]?(?:\d{1,12}(?:[.,]\d{1,20})?|[.,]\d{1,20})) ?([^\d\s.,]\S*)?")
_QUOTED_NUMBER = {"type": "string", "pattern": r"^\s*[-+]?[0-9.,]+"}
_MAYBE_THOUSANDS = re.compile(r"[-+]?[1-9][.,]\d{3}")


def _quantity(value: Any, units: Mapping[str, float], examples: tuple[str, ...]) -> Any:
    if not isinstance(value, str):
        return value
    found = _QUANTITY.fullmatch(" ".join(unicodedata.normalize("NFKC", value).lower().replace("−", "-").split()))
    if found is None or (found[2] and not units):
        raise ValueError(Message("not-a-number", text=value[:40], examples=examples))
    number, unit = found[1], unit_named(found[2] or "")
    if unit and unit not in units:
        raise ValueError(Message("unit-does-not-fit", text=value[:40], units=list(units)[:4]))
    if units is MILLIMETRES and unit in ("", "mm") and _MAYBE_THOUSANDS.fullmatch(number):
        whole, decimals = re.split("[.,]", number)
        raise ValueError(Message("ambiguous-thousands", text=value, whole=whole, decimals=decimals))
    amount = float(number.replace(",", "."))
    return amount if units.get(unit, 1) == 1 else round(amount * units[unit], 10)  # 1.1 cm is exactly 11


length = partial(_quantity, units=MILLIMETRES, examples=("135", '"13,5 cm"'))
angle = partial(_quantity, units=_DEGREES, examples=("90", '"22,5°"'))
_area = partial(_quantity, units=_SQUARE_MILLIMETRES, examples=("3", '"0,5 cm²"'))
_number = partial(_quantity, units={}, examples=("0.5", '"0,5"'))


def _whole(value: Any) -> Any:
    number = _quantity(value, {}, ("4",))
    return int(number) if isinstance(number, float) and number.is_integer() else number


def _switch(value: Any) -> Any:
    return _SWITCHES.get(value.strip().lower(), value) if isinstance(value, str) else value


def _or_quoted(kind: str, **bounds: float) -> WithJsonSchema:
    return WithJsonSchema({"anyOf": [{"type": kind, **bounds}, _QUOTED_NUMBER]})


def between(low: float, high: float, reader: Any = length) -> tuple[Any, ...]:
    """Annotations for a length within these bounds, or for what another reader gives."""
    schema = _or_quoted("integer" if reader is _whole else "number", minimum=low, maximum=high)
    return Field(ge=low, le=high), BeforeValidator(reader), schema


number_between = partial(between, reader=_number)
count_between = partial(between, reader=_whole)


def numbers(*meanings: str) -> tuple[Any, ...]:
    """Annotations for a list with one number for each meaning."""

    def check(given: list[float]) -> list[float]:
        if len(given) != len(meanings):
            raise ValueError(Message("wrong-count-of-numbers", count=len(given), meanings=meanings))
        return given

    return AfterValidator(check), Field(json_schema_extra={"minItems": len(meanings), "maxItems": len(meanings)})


Length = Annotated[float, BeforeValidator(length), _or_quoted("number")]
Angle = Annotated[float, BeforeValidator(angle), _or_quoted("number")]
Area = Annotated[float, BeforeValidator(_area), _or_quoted("number")]
Switch = Annotated[bool, BeforeValidator(_switch)]
