"""The side panel. Screens list the widgets that they want, and `Panel` changes only what differs."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field
from typing import Any

import viser
from markupsafe import Markup

from geisterschreck.web.worker import Job

Callback = Callable[[], object]

DOUBLE_CLICK_SECONDS = 0.45


@dataclass(frozen=True)
class Widget:
    key: str
    kind: str
    """It completes the name of viser's `add_…` method."""
    fixed: Mapping[str, Any] = field(default_factory=dict)
    """Arguments that cannot change without making it anew."""
    changing: Mapping[str, Any] = field(default_factory=dict)
    choices: Mapping[str, Any] | None = None
    """What each option's label stands for."""
    on_change: Callable[[Any], object] | None = None
    children: tuple["Widget", ...] = ()
    generation: int | None = None
    """The widget is made anew when this changes, so that a click meant for the old one cannot reach it."""

    @property
    def identity(self) -> object:
        return self.kind, self.fixed, self.generation


def html(key: str, content: Markup) -> Widget:
    return Widget(key, "html", changing={"content": str(content)})


def button(key: str, label: str, action: Callback, *, primary: bool = False) -> Widget:
    return Widget(key, "button", {"label": label, "color": None if primary else "gray"}, on_change=lambda _: action())


def buttons(key: str, actions: Mapping[str, Callback], label: str = "") -> Widget:
    fixed = {"label": label, "options": tuple(actions)}
    return Widget(key, "button_group", fixed, choices=actions, on_change=lambda action: action())


def dropdown(
    key: str, label: str, choices: Mapping[str, Any], value: Any, on_change: Callable[[Any], object] | None = None
) -> Widget:
    shown = next((text for text, choice in choices.items() if choice == value), next(iter(choices)))
    return Widget(key, "dropdown", {"label": label, "options": tuple(choices)}, {"value": shown}, choices, on_change)


def checkbox(key: str, label: str, value: bool, on_change: Callable[[bool], object] | None = None) -> Widget:
    return Widget(key, "checkbox", {"label": label}, {"value": value}, on_change=on_change)


def number(key: str, label: str, value: float) -> Widget:
    return Widget(key, "number", {"label": label, "step": 0.1}, {"value": round(float(value), 1) + 0.0})


def slider(key: str, label: str, value: int, most: int, on_change: Callable[[int], object]) -> Widget:
    fixed = {"label": label, "min": 0, "max": most, "step": 1}
    return Widget(key, "slider", fixed, {"value": value}, on_change=on_change)


def upload(key: str, label: str, endings: str, on_file: Callable[[str, bytes], object]) -> Widget:
    fixed = {"label": label, "mime_type": endings}
    return Widget(key, "upload_button", fixed, on_change=lambda file: on_file(file.name, file.content))


def folder(key: str, label: str, children: Iterable[Widget], *, is_open: bool = True) -> Widget:
    return Widget(key, "folder", {"label": label, "expand_by_default": is_open}, children=tuple(children))


class Panel:
    def __init__(self, gui: viser.GuiApi, submit: Callable[[Job, viser.ClientHandle | None], None]) -> None:
        self._gui, self._submit = gui, submit
        self._shown: dict[str, tuple[Widget, Any]] = {}

    def show(self, widgets: Iterable[Widget]) -> None:
        top = list(widgets)
        wanted = {widget.key: widget for widget in _with_children(top)}
        for key, (widget, handle) in list(self._shown.items()):
            new = wanted.get(key)
            if key in self._shown and (new is None or new.identity != widget.identity):
                handle.remove()
                for each in _with_children([widget]):
                    self._shown.pop(each.key, None)
        self._place(top, None)

    @property
    def widgets(self) -> dict[str, Widget]:
        return {key: widget for key, (widget, _) in self._shown.items()}

    def value(self, key: str) -> Any:
        """Give what the user has entered."""
        widget, handle = self._shown[key]
        return handle.value if widget.choices is None else widget.choices.get(handle.value)

    def _place(self, widgets: Iterable[Widget], parent: Any) -> None:
        for order, widget in enumerate(widgets):
            if widget.key in self._shown:
                before, handle = self._shown[widget.key]
                for name, value in widget.changing.items():
                    # What nothing listens to is a form's field, and keeps what was typed until its value changes.
                    if value != (getattr(handle, name) if widget.on_change else before.changing[name]):
                        setattr(handle, name, value)
                if handle.order != order:
                    handle.order = order
            else:
                with nullcontext() if parent is None else parent:
                    handle = self._add(widget, order)
            self._shown[widget.key] = widget, handle
            self._place(widget.children, handle)

    def _add(self, widget: Widget, order: int) -> Any:
        changing = {"initial_value" if name == "value" else name: value for name, value in widget.changing.items()}
        handle = getattr(self._gui, f"add_{widget.kind}")(**widget.fixed, **changing, order=order)
        ignored_until = time.monotonic() + DOUBLE_CLICK_SECONDS * (widget.generation is not None)

        async def changed(event: viser.GuiEvent[Any]) -> None:
            if event.client is not None and time.monotonic() > ignored_until:  # without a client, it was set from here
                value = handle.value
                self._submit(lambda: self._answer(widget.key, handle, value), event.client)

        if widget.on_change is not None:
            listen = {"button": "on_click", "button_group": "on_click", "upload_button": "on_upload"}
            getattr(handle, listen.get(widget.kind, "on_update"))(changed)
        return handle

    def _answer(self, key: str, handle: Any, value: Any) -> None:
        """Pass the value on, unless the widget has gone since, or the page sent what it was never offered."""
        widget, current = self._shown.get(key, (None, None))
        if widget is None or current is not handle or widget.on_change is None:
            return
        if widget.choices is None:
            widget.on_change(value)
        elif value in widget.choices:
            widget.on_change(widget.choices[value])


def _with_children(widgets: Iterable[Widget]) -> Iterator[Widget]:
    for widget in widgets:
        yield widget
        yield from _with_children(widget.children)
