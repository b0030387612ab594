"""Firefox and WebKitGTK behind one interface. Playwright drives only its own builds of them.

Clicks and keys are WebDriver actions, so the page gets trusted events and user activation.
"""

import http.client
import itertools
import json
import os
import re
import signal
import socket
import subprocess
import time
from abc import ABC, abstractmethod
from contextlib import closing, contextmanager, suppress

import websocket

from tools import browsers

PATIENCE_S = 60
WIDTH, HEIGHT = 1280, 1000
# WebDriver's codes for the keys that are not characters.
KEYS = {
    "Backspace": "\ue003",
    "Tab": "\ue004",
    "Enter": "\ue006",
    "Shift": "\ue008",
    "Control": "\ue009",
    "Alt": "\ue00a",
    "Escape": "\ue00c",
    "End": "\ue010",
    "Home": "\ue011",
    "ArrowLeft": "\ue012",
    "ArrowUp": "\ue013",
    "ArrowRight": "\ue014",
    "ArrowDown": "\ue015",
    "Delete": "\ue017",
    "Meta": "\ue03d",
}
FIREFOX_PREFERENCES = {
    "intl.accept_languages": "en-US, en",
    # Remote control turns most of Firefox's background traffic off. These turn off the rest.
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,  # localhost needs no look-up
}


class Engine(ABC):
    """One tab. Selectors and expressions apply to its page, or to the frame last entered."""

    @abstractmethod
    def open(self, url):
        """Load a page in the tab, leaving any frame."""

    @abstractmethod
    def enter_frame(self, expression):
        """Go into the iframe that a JavaScript expression gives."""

    @abstractmethod
    def leave_frames(self): ...

    @abstractmethod
    def choose_file(self, selector, path): ...

    def evaluate(self, expression):
        """The value of a JavaScript expression, awaited and passed through JSON."""
        # In a list, undefined becomes null.
        promise = f"(async () => JSON.stringify([await ({expression})]))()"
        return json.loads(self._evaluate(promise))[0]

    def click(self, selector):
        """Click the middle of an element, once it is there and enabled."""
        self.wait_for(f"{_query(selector)}?.matches(':disabled')", False)
        self.evaluate(f"{_query(selector)}.scrollIntoView({{ block: 'nearest' }})")
        actions = [
            {"type": "pointerMove", "x": 0, "y": 0, "origin": self._origin(_query(selector))},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        self._perform({"type": "pointer", "id": "mouse", "actions": actions})

    def press(self, *chords):
        """Press each chord in turn, such as "Control+a" and "Backspace"."""
        self._strike([KEYS.get(key, key) for key in chord.split("+")] for chord in chords)

    def type(self, text):
        self._strike([KEYS["Enter"] if key == "\n" else key] for key in text)

    def wait_for(self, expression, expected=True):
        """Wait until a JavaScript expression has the expected value."""
        deadline = time.monotonic() + PATIENCE_S
        while (value := self.evaluate(expression)) != expected:
            assert time.monotonic() < deadline, (
                f"{expression} is {value!r}, not {expected!r}. The page says:\n"
                + self.evaluate("document.body.innerText")
            )
            time.sleep(0.05)

    def wait_for_text(self, selector, text):
        self.wait_for(f"{_query(selector)}?.textContent", text)

    def _strike(self, chords):
        actions = []
        for keys in chords:
            actions += [{"type": "keyDown", "value": key} for key in keys]
            actions += [{"type": "keyUp", "value": key} for key in reversed(keys)]
        self._perform({"type": "key", "id": "keyboard", "actions": actions})

    @abstractmethod
    def _evaluate(self, expression):
        """The string that an expression promises, as it is."""

    @abstractmethod
    def _origin(self, expression):
        """An element, as the origin of a pointer's move."""

    @abstractmethod
    def _perform(self, source):
        """Carry out the actions of one input source."""


class Firefox(Engine):
    """Driven by WebDriver BiDi, which needs no separate driver."""

    def __init__(self, connection):
        self._connection = connection
        self._numbers = itertools.count()
        self._send("session.new", capabilities={})
        self._context = self._tab = self._send("browsingContext.create", type="tab")["context"]
        size = {"width": WIDTH, "height": HEIGHT}
        self._send("browsingContext.setViewport", context=self._tab, viewport=size)

    def open(self, url):
        self.leave_frames()
        self._send("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def enter_frame(self, expression):
        self._context = self._run(f"({expression}).contentWindow")["value"]["context"]

    def leave_frames(self):
        self._context = self._tab

    def choose_file(self, selector, path):
        element = self._element(_query(selector))
        self._send("input.setFiles", context=self._context, element=element, files=[str(path)])

    def _evaluate(self, expression):
        return self._run(expression)["value"]

    def _origin(self, expression):
        return {"type": "element", "element": self._element(expression)}

    def _perform(self, source):
        self._send("input.performActions", context=self._context, actions=[source])

    def _element(self, expression):
        return {"sharedId": self._run(expression)["sharedId"]}

    def _run(self, expression):
        target = {"context": self._context}
        outcome = self._send(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert outcome["type"] == "success", outcome["exceptionDetails"]["text"]
        return outcome["result"]

    def _send(self, method, **params):
        number = next(self._numbers)
        self._connection.send(json.dumps({"id": number, "method": method, "params": params}))
        while (reply := json.loads(self._connection.recv())).get("id") != number:
            pass
        assert reply["type"] == "success", reply
        return reply["result"]


class WebKit(Engine):
    """Driven by classic WebDriver."""

    def __init__(self, port):
        self._port = port
        self._session = "/session"
        self._session += "/" + self._send("", capabilities={})["sessionId"]
        self._send("/window/rect", width=WIDTH, height=HEIGHT)

    def open(self, url):
        self._send("/url", url=url)

    def enter_frame(self, expression):
        self._send("/frame", id=self._evaluate(expression))

    def leave_frames(self):
        self._send("/frame", id=None)

    def choose_file(self, selector, path):
        (element,) = self._evaluate(_query(selector)).values()
        self._send(f"/element/{element}/value", text=str(path))

    def _evaluate(self, expression):
        return self._send("/execute/sync", script=f"return ({expression})", args=[])

    def _origin(self, expression):
        return self._evaluate(expression)

    def _perform(self, source):
        self._send("/actions", actions=[source])

    def _send(self, command, **params):
        connection = http.client.HTTPConnection("127.0.0.1", self._port, timeout=PATIENCE_S)
        with closing(connection):
            connection.request("POST", self._session + command, json.dumps(params))
            response = connection.getresponse()
            value = json.load(response)["value"]
        assert response.status == 200, value
        return value


@contextmanager
def firefox(folder):
    """A headless Firefox with a new profile in `folder`."""
    (folder / "user.js").write_text(
        "".join(
            f"user_pref({json.dumps(name)}, {json.dumps(value)});\n"
            for name, value in FIREFOX_PREFERENCES.items()
        )
    )
    flags = ["--headless", "--no-remote", "--remote-debugging-port=0"]
    command = [browsers.find("firefox"), *flags, "--profile", folder]
    with _running(command, folder / "firefox.log", re.compile(r"(ws://\S+)\n").search) as address:
        connection = websocket.create_connection(
            f"{address[1]}/session", timeout=PATIENCE_S, suppress_origin=True
        )
        with closing(connection):
            yield Firefox(connection)


@contextmanager
def webkit(folder):
    """WebKitGTK on a display, and so with a clipboard, of its own."""
    xvfb = [browsers.find("xvfb"), "-displayfd", "1", "-screen", "0", f"{WIDTH}x{HEIGHT}x24"]
    with _running(xvfb, folder / "xvfb.log", re.compile(r"(?m)^(\d+)\n").search) as display:
        # Nothing else is passed on: not the user's language, desktop session or proxy.
        environment = {
            "DISPLAY": f":{display[1]}",
            "HOME": str(folder),
            "PATH": os.environ["PATH"],
            "LANG": "C",  # which WebKit reports as en-US, unlike C.UTF-8
            "NO_AT_BRIDGE": "1",
        }
        port = _free_port()
        driver = [browsers.find("webkit"), "--host=127.0.0.1", f"--port={port}"]
        with _running(driver, folder / "webkit.log", lambda _: _listens(port), environment):
            yield WebKit(port)


@contextmanager
def _running(command, log, ready, environment=None):
    """Run a program, and yield the first true value of `ready(its output so far)`."""
    with log.open("wb") as output:
        process = subprocess.Popen(
            command, stdout=output, stderr=output, env=environment, start_new_session=True
        )
    try:
        deadline = time.monotonic() + PATIENCE_S
        while not (sign := ready(said := log.read_text(errors="replace"))):
            starting = process.poll() is None and time.monotonic() < deadline
            assert starting, f"{command[0]} did not start:\n{said}"
            time.sleep(0.05)
        yield sign
    finally:
        # The whole group, or WebKit's browser would outlive its driver.
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        process.wait(PATIENCE_S)


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _query(selector):
    return f"document.querySelector({json.dumps(selector)})"
