"""The class of every command, which refuses an option that is given twice, or with an empty value."""

from collections import Counter
from typing import Any

from typer.core import TyperCommand, TyperOption

from geisterschreck.cli.common.terminal import use_language
from geisterschreck.errors import InputError
from geisterschreck.messages import Message


class StrictCommand(TyperCommand):
    """Typer itself would keep an option's last value, and drop the others without a word."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        values, _, given = self.make_parser(ctx).parse_args([*args])
        rest = super().parse_args(ctx, args)
        for option, count in Counter(given).items():
            if count > 1 and isinstance(option, TyperOption) and not (option.multiple or option.is_flag):
                use_language(ctx.params.get("lang", "en"))
                raise InputError(Message("option-given-twice", option=option.opts[0], count=count))
            if values.get(option.name or "") == "":  # as from a shell's variable that is not set
                use_language(ctx.params.get("lang") or "en")
                name = option.opts[0] if isinstance(option, TyperOption) else str(option.metavar).strip("[]")
                raise InputError(Message("option-is-empty", option=name))
        return rest
