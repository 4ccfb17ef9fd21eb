from collections.abc import Callable
from typing import Any, TypeVar

from pydantic import ConfigDict, ValidationError, validate_call

from geisterschreck.errors import InputError, check_choice
from geisterschreck.messages import Message
from geisterschreck.web.visitor import Visitor

Command = TypeVar("Command", bound=Callable[..., Any])

_COMMANDS: dict[str, Callable[..., Any]] = {}
_CONFIG = ConfigDict(arbitrary_types_allowed=True, allow_inf_nan=False, str_max_length=200)


def command(function: Command) -> Command:
    _COMMANDS[function.__name__.replace("_", "-")] = validate_call(config=_CONFIG)(function)
    return function


def carry_out(visitor: Visitor, name: str, arguments: dict[str, Any]) -> Any:
    check_choice("command", name, _COMMANDS)
    try:
        return _COMMANDS[name](visitor, **arguments)
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"]))
        raise InputError(Message("malformed-action", action=name, key=place, detail=fault["msg"])) from None
