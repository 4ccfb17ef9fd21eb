"""A running table, and a person in front of it."""

from contextlib import contextmanager

import numpy as np
import viser
from playwright.sync_api import expect

import geisterschreck as gs
from geisterschreck.text.language import Language
from geisterschreck.web.app import App
from geisterschreck.web.panel.widgets import DOUBLE_CLICK_SECONDS
from geisterschreck.web.server import Server
from geisterschreck.web.viewer.meshes import SCALE

PATIENCE_MS = 90_000  # the browser draws in software, on a machine that may be busy


@contextmanager
def running(scenario="behind-the-piano", shadows=False):
    opened = gs.load(scenario) if isinstance(scenario, str) else scenario
    with Server("127.0.0.1", 0) as server, App(server, opened, Language("en")) as app:
        server.viser.scene.get_handle_by_name("/lamp").cast_shadow = shadows  # they take most of the time in software
        app.worker.wait()
        yield server, app


class Person:
    def __init__(self, browser, server, app, width=1000, height=800, dpr=0.3, **device):
        self.server, self.app, self.requests = server, app, []
        self.context = browser.new_context(viewport={"width": width, "height": height}, **device)
        self.page = self.context.new_page()
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.goto(f"{server.url}?fixedDpr={dpr}")
        self.arrive()

    def arrive(self):
        self.sees("unofficial")
        self.page.add_style_tag(content=".mantine-Notifications-root { display: none }")  # a note on software drawing
        self.until(lambda: any(client.camera.position[2] > 4 for client in self.server.viser.get_clients().values()))
        self.settle()

    def until(self, condition):
        for _ in range(PATIENCE_MS // 100):
            if condition():
                return
            self.page.wait_for_timeout(100)
        raise TimeoutError(self.app.session.refusal)

    def settle(self):
        """Until the server has nothing left to do, and the browser has drawn it."""
        self.page.wait_for_timeout(150)
        self.app.worker.wait()
        self.page.evaluate("async () => { for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame) }")

    def sees(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible(timeout=PATIENCE_MS)

    def presses(self, label, exact=False):
        button = self.page.get_by_role("button", name=label, exact=exact).first
        button.wait_for(state="attached")
        self.page.wait_for_timeout(1000 * DOUBLE_CLICK_SECONDS)
        button.dispatch_event("click")

    def unfolds(self, label):
        self.page.get_by_text(label).first.click()

    def chooses(self, label, option):
        self.page.get_by_label(label, exact=True).first.click()
        self.page.get_by_role("option", name=option, exact=True).dispatch_event("click")

    def verdict_on(self, ghost, verdict):
        expect(self.page.locator(f'li[data-ghost="{ghost}"] b')).to_have_text(verdict, timeout=PATIENCE_MS)

    @property
    def camera(self):
        return [*self.server.viser.get_clients().values()][-1].camera

    def pixel(self, point):
        camera, box = self.camera, self.page.locator("canvas").first.bounding_box()
        forward = (camera.look_at - camera.position) / np.linalg.norm(camera.look_at - camera.position)
        right = np.cross(forward, (0, 0, 1)) / np.linalg.norm(np.cross(forward, (0, 0, 1)))
        x, y, depth = np.array([right, np.cross(forward, right), forward]) @ (SCALE * np.array(point) - camera.position)
        zoom = box["height"] / 2 / np.tan(camera.fov / 2) / depth
        return box["x"] + box["width"] / 2 + zoom * x, box["y"] + box["height"] / 2 + zoom * y

    def clicks(self, point):
        self.page.mouse.click(*self.pixel(point))

    def drags(self, start, end):
        mouse = self.page.mouse
        mouse.move(*self.pixel(start))
        mouse.down()
        mouse.move(*self.pixel(end), steps=3)
        mouse.up()

    def swipes(self, start, end):
        device = self.context.new_cdp_session(self.page)
        for index, (x, y) in enumerate(np.linspace(self.pixel(start), self.pixel(end), 4).tolist()):
            kind = "touchMove" if index else "touchStart"
            device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def do(app, job):
    """On the table's own thread, as the page would. Gives what was refused."""
    app.session.submit(job)
    app.worker.wait()
    assert "went wrong" not in (app.session.refusal or "")
    return app.session.refusal


def gesture(app, name, *arguments):
    return do(app, lambda: getattr(app.screen, name)(*arguments))


def use(app, key, choice=None):
    """Press a button, or take the option of a group or list whose label ends so."""
    widget = app.session.panel.widgets[key]
    if widget.choices is not None:
        choice = next(value for label, value in widget.choices.items() if label.endswith(choice))
    return do(app, lambda: widget.on_change(choice))


def enter(app, key, value):
    app.session.panel._shown[key][1].value = value


def upload(app, key, name, content):
    return use(app, key, viser.UploadedFile(name, content))


def written(app):
    return "".join(widget.changing.get("content", "") for widget in app.session.panel.widgets.values())
