"""A person in front of the table, with a phone or with a mouse. They touch only what they can see."""

import re

import numpy as np
from playwright.sync_api import expect

PATIENCE_MS = 90_000  # the browser draws in software, on a machine that may be busy
PHONE = {"viewport": {"width": 390, "height": 720}, "is_mobile": True, "has_touch": True}
DESKTOP = {"viewport": {"width": 1100, "height": 700}}
_DEFAULTS = {"reduced_motion": "reduce", "locale": "en-GB", "device_scale_factor": 0.5}  # fewer pixels to draw

expect.set_options(timeout=PATIENCE_MS)


class Person:
    def __init__(self, browser, url, device=PHONE, **options):
        self.context = browser.new_context(**_DEFAULTS | device | options)
        self.page, self.has_touch = self.context.new_page(), device.get("has_touch", False)
        self.requests, self.received, self.errors = [], [], []
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("websocket", lambda socket: socket.on("framereceived", lambda text: self.received.append(text)))
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("console", lambda line: "Content Security" in line.text and self.errors.append(line.text))
        self._device = self.context.new_cdp_session(self.page)
        self.page.goto(url)
        self.settles()

    def settles(self):
        """Wait until the server has answered, and the hall is drawn."""
        self.page.wait_for_selector("body:not([aria-busy=true]) > canvas[aria-busy=false]", state="attached")

    def sees(self, text):
        """It must be on the screen, without scrolling."""
        expect(self.page.get_by_text(text).locator("visible=true").first).to_be_in_viewport()

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=name, exact=isinstance(name, str)).last

    def presses(self, name, within=None):
        self.touches(self.button(name, within))

    def touches(self, element):
        element.tap() if self.has_touch else element.click()
        self.settles()

    def chooses(self, label, option, within=None):
        (within or self.page).get_by_label(label, exact=True).select_option(label=option)

    def downloads(self, name, folder):
        with self.page.expect_download() as download:
            self.touches(self.page.get_by_role("link", name=name, exact=True))
        download.value.save_as(file := folder / download.value.suggested_filename)
        return file

    def uploads(self, name, file):
        with self.page.expect_file_chooser() as chooser:
            self.presses(name)
        chooser.value.set_files(file)

    def pixel_of(self, target):
        """A target is a piece's label, a button, or a place on the floor in millimetres."""
        if isinstance(target, tuple):
            return self._pixel_on_the_floor(target)
        element = self.page.locator(".tag", has_text=re.compile(f"^{target}$")) if isinstance(target, str) else target
        box = element.bounding_box()
        return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])

    def _pixel_on_the_floor(self, place):
        """The doors' marks lie on the floor of the standard board, and give the camera's perspective away."""
        marks = {0: (22.5, -19.8), 5: (247.5, -19.8), 12: (22.5, 289.8), 17: (247.5, 289.8)}
        rows, pixels = [], [self.pixel_of(self.page.locator(".door").nth(index)) for index in marks]
        for (x, y), (u, v) in zip(marks.values(), pixels, strict=True):
            rows += [(x, y, 1, 0, 0, 0, -u * x, -u * y), (0, 0, 0, x, y, 1, -v * x, -v * y)]
        *pixel, depth = np.append(np.linalg.solve(rows, np.ravel(pixels)), 1).reshape(3, 3) @ (*place, 1)
        return np.array(pixel) / depth

    def taps(self, target):
        self.taps_pixel(self.pixel_of(target))

    def taps_pixel(self, pixel):
        (self.page.touchscreen.tap if self.has_touch else self.page.mouse.click)(*map(float, pixel))
        self.settles()

    def drags(self, start, end, before_letting_go=lambda: None):
        self.drags_pixels(self.pixel_of(start), self.pixel_of(end), before_letting_go)

    def carries(self, piece, start, end, before_letting_go=lambda: None):
        """Drag a piece by the way between two places on the floor."""
        grip = self.pixel_of(piece)
        self.drags_pixels(grip, grip + self.pixel_of(end) - self.pixel_of(start), before_letting_go)

    def drags_pixels(self, start, end, before_letting_go=lambda: None):
        mouse = self.page.mouse
        for index, (x, y) in enumerate(np.linspace(start, end, 5).tolist()):
            if self.has_touch:
                self._touch("touchMove" if index else "touchStart", (x, y))
            else:
                mouse.move(x, y)
                if index == 0:
                    mouse.down()
        before_letting_go()
        self._touch("touchEnd") if self.has_touch else mouse.up()
        self.settles()

    def pinches(self, centre, first, last):
        for index, half in enumerate(np.linspace(first / 2, last / 2, 4).tolist()):
            self._touch("touchMove" if index else "touchStart", centre - (half, 0), centre + np.array((half, 0)))
        self._touch("touchEnd")
        self.settles()

    def _touch(self, kind, *pixels):
        points = [{"x": float(x), "y": float(y), "id": id} for id, (x, y) in enumerate(pixels)]
        self._device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def small_targets(self):
        """List what can be pressed, and is less than 44 pixels wide or high."""
        return self.page.evaluate(
            """() => [...document.querySelectorAll("button, a, select, input:not([type=checkbox]), .switch")]
                .filter((each) => each.checkVisibility() && Math.min(each.offsetWidth, each.offsetHeight) < 44)
                .map((each) => each.outerHTML)"""
        )
