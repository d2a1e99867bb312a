"""Drives the web page in headless Chromium, through its DevTools protocol, from a plain server on this computer."""
from __future__ import annotations

import base64
import fcntl
import functools
import http.server
import json
import os
import select
import shutil
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from driver import PATIENCE, Gestures, Point, Report

SITE = Path(os.environ.get("IKLAB_SITE", Path(__file__).resolve().parents[2] / "build" / "dist" / "web"))
Message = dict[str, Any]

KEYS = {"Return": ("Enter", 13), "Escape": ("Escape", 27), "Tab": ("Tab", 9), "BackSpace": ("Backspace", 8),
        "Left": ("ArrowLeft", 37), "Right": ("ArrowRight", 39), "space": (" ", 32)}
BUTTONS = {1: ("left", 1), 2: ("middle", 4), 3: ("right", 2)}


class Server:
    """Python's own, which sends no special headers and compresses nothing. It notes what it is asked for."""

    def __init__(self, folder: Path = SITE) -> None:
        self.requests: list[str] = []
        requests = self.requests

        class Handler(http.server.SimpleHTTPRequestHandler):
            def log_message(self, *_: Any) -> None:
                requests.append(self.path)

        self.server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=str(folder)))
        self.address = f"http://127.0.0.1:{self.server.server_port}/"
        threading.Thread(target=self.server.serve_forever, daemon=True).start()

    def close(self) -> None:
        self.server.shutdown()
        self.server.server_close()


class Chromium:
    """One run of the browser, with a new profile. It reads commands on descriptor 3, and answers on 4."""

    def __init__(self, *options: str) -> None:
        self.scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        its_input, self.commands = os.pipe()
        self.answers, its_output = os.pipe()
        ends = [fcntl.fcntl(end, fcntl.F_DUPFD, 10) for end in (its_input, its_output)]
        self.process = subprocess.Popen(
            ["bash", "-c", f'exec "$@" 3<&{ends[0]} 4>&{ends[1]}', "-", shutil.which("chromium") or "chromium", "--headless",
             "--remote-debugging-pipe", f"--user-data-dir={self.scratch.name}", "--no-first-run", "--disable-quic",
             "--disable-background-networking", "--disable-component-update", "--disable-sync", "--use-angle=swiftshader",
             "--enable-unsafe-swiftshader", *(["--no-sandbox"] if os.geteuid() == 0 else []), *options],
            pass_fds=ends, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        for end in (its_input, its_output, *ends):
            os.close(end)
        self.events: list[Message] = []
        self.unread, self.sent = b"", 0

    def messages(self) -> Iterator[Message]:
        while True:
            while b"\0" not in self.unread:
                if not select.select([self.answers], [], [], 6 * PATIENCE)[0] or not (more := os.read(self.answers, 1 << 20)):
                    raise AssertionError("Chromium does not answer")
                self.unread += more
            message, self.unread = self.unread.split(b"\0", 1)
            yield json.loads(message)

    def send(self, method: str, session: str = "", **params: Any) -> Message:
        self.sent += 1
        command = {"id": self.sent, "method": method, "params": params, **({"sessionId": session} if session else {})}
        os.write(self.commands, json.dumps(command).encode() + b"\0")
        messages = self.messages()
        while (message := next(messages)).get("id") != self.sent:
            self.events.append(message)
        if "error" in message:
            raise AssertionError(f"{method}: {message['error']}")
        result: Message = message["result"]
        return result

    def close(self) -> None:
        self.send("Browser.close")
        self.process.wait()
        os.close(self.commands)
        os.close(self.answers)
        self.scratch.cleanup()


class Visitor:
    """Someone with storage, a clipboard and a folder of downloads of their own."""

    def __init__(self, browser: Chromium) -> None:
        self.browser = browser
        self.context = browser.send("Target.createBrowserContext")["browserContextId"]
        self.downloads = Path(tempfile.mkdtemp(dir=browser.scratch.name))
        browser.send("Browser.setDownloadBehavior", behavior="allow", browserContextId=self.context, downloadPath=str(self.downloads))
        browser.send("Browser.grantPermissions", browserContextId=self.context, permissions=["clipboardReadWrite", "clipboardSanitizedWrite"])

    def close(self) -> None:
        self.browser.send("Target.disposeBrowserContext", browserContextId=self.context)


class Tab(Gestures):
    def __init__(self, visitor: Visitor, address: str = "", size: tuple[int, int] = (1280, 720), ratio: float = 1) -> None:
        self.browser, self.downloads = visitor.browser, visitor.downloads
        self.target = self.browser.send("Target.createTarget", url="about:blank", browserContextId=visitor.context)["targetId"]
        self.session = self.browser.send("Target.attachToTarget", targetId=self.target, flatten=True)["sessionId"]
        self.pointer: Point = (0, 0)
        self.held = 0
        for domain in ("Page", "Runtime", "Network", "Log"):
            self.send(f"{domain}.enable")
        self.send("Page.setInterceptFileChooserDialog", enabled=True)
        self.send("Emulation.setFocusEmulationEnabled", enabled=True)
        self.send("Emulation.setDeviceMetricsOverride", width=size[0], height=size[1], deviceScaleFactor=ratio, mobile=False)
        if address:
            self.visit(address)

    def send(self, method: str, **params: Any) -> Message:
        return self.browser.send(method, self.session, **params)

    def events(self, method: str) -> list[Message]:
        return [event["params"] for event in self.browser.events if event.get("sessionId") == self.session and event["method"] == method]

    def evaluate(self, expression: str) -> Any:
        answer = self.send("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True)
        if "exceptionDetails" in answer:
            raise AssertionError(answer["exceptionDetails"])
        return answer["result"].get("value")

    def until(self, condition: Callable[[], Any]) -> Any:
        deadline = time.monotonic() + PATIENCE
        while not (value := condition()):
            if time.monotonic() > deadline:
                raise AssertionError("the page did not get there in time")
            time.sleep(0.01)
            self.browser.send("Browser.getVersion")  # any command collects the events that have come
        return value

    def load(self, method: str, **params: Any) -> None:
        loads = len(self.events("Page.loadEventFired"))
        self.send(method, **params)
        self.until(lambda: len(self.events("Page.loadEventFired")) > loads)

    def visit(self, address: str) -> Report:
        self.load("Page.navigate", url=address)
        return self.wait_for(lambda report: bool(report["settled"]))

    def reload(self) -> Report:
        self.load("Page.reload")
        return self.wait_for(lambda report: bool(report["settled"]))

    def close(self) -> None:
        self.send("Page.close")

    def complaints(self) -> list[str]:
        """Exceptions, and errors or warnings on the console, such as WebGL's."""
        said = [str(call["args"]) for call in self.events("Runtime.consoleAPICalled") if call["type"] in ("error", "warning")]
        said += [entry["entry"]["text"] for entry in self.events("Log.entryAdded") if entry["entry"]["level"] in ("error", "warning")]
        return [text for text in said + list(map(str, self.events("Runtime.exceptionThrown"))) if "GPU stall" not in text]

    def has_drawn(self) -> bool:
        if self.evaluate("document.getElementById('progress').hidden"):
            raise AssertionError(self.evaluate("document.getElementById('message').textContent") + str(self.complaints()))
        return bool(self.evaluate("document.getElementById('cover').hidden"))

    @property
    def report(self) -> Report:
        report: Report = self.evaluate("window.iklabReport")
        return report

    def mouse(self, kind: str, button: int = 0, **params: Any) -> None:
        name, bit = BUTTONS.get(button, ("left" if self.held else "none", 0))
        self.held = self.held | bit if kind == "mousePressed" else self.held & ~bit
        self.send("Input.dispatchMouseEvent", type=kind, x=self.pointer[0], y=self.pointer[1], button=name, buttons=self.held,
                  clickCount=1 if button else 0, **params)

    def stroke(self, key: str, code: str = "", **params: Any) -> None:
        self.send("Input.dispatchKeyEvent", type="keyDown", key=key, code=code, **params)
        self.send("Input.dispatchKeyEvent", type="keyUp", key=key, code=code, modifiers=params.get("modifiers", 0))

    def press(self, chord: str) -> None:
        *held, name = chord.split("+")
        key, number = KEYS.get(name, (name, ord(name[0].upper())))
        modifiers = 2 * ("ctrl" in held) + 8 * ("shift" in held)
        self.stroke(key, windowsVirtualKeyCode=number, modifiers=modifiers, text=key if len(key) == 1 and not held else "")
        if held:
            self.send("Input.dispatchKeyEvent", type="keyUp", key="Control")

    def do(self, *words: object) -> None:
        command, *rest = words
        if command == "mousemove":
            self.pointer = (float(str(rest[0])), float(str(rest[1])))
            self.mouse("mouseMoved")
            if rest[2:]:
                self.do(*rest[2:])
        if command in ("mousedown", "click"):
            self.mouse("mousePressed", int(str(rest[0])))
        if command in ("mouseup", "click"):
            self.mouse("mouseReleased", int(str(rest[0])))
        for chord in rest if command == "key" else []:
            self.press(str(chord))
        for letter in str(rest[-1]) if command == "type" else "":
            self.stroke(letter, text=letter)

    def after(self, action: Callable[[], object]) -> Report:
        """For what has no word of xdotool's."""
        frame = self.report["frame"]
        action()
        return self.wait_for(lambda report: bool(report["last_input"] > frame and report["settled"]))

    def touch(self, *moments: list[Point]) -> Report:
        """Puts fingers on the first places, slides them through the others, and lifts them."""
        def gesture() -> None:
            for index, places in enumerate(moments):
                self.send("Input.dispatchTouchEvent", type="touchMove" if index else "touchStart",
                          touchPoints=[{"id": finger, "x": x, "y": y} for finger, (x, y) in enumerate(places)])
            self.send("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        self.send("Emulation.setTouchEmulationEnabled", enabled=True, maxTouchPoints=2)
        return self.after(gesture)

    def choose(self, button: str, *files: Path) -> Report:
        """Presses a button that opens the browser's file dialog, and answers that."""
        before = len(self.events("Page.fileChooserOpened"))
        self.click(button)
        node = self.until(lambda: self.events("Page.fileChooserOpened")[before:])[0]["backendNodeId"]
        return self.after(lambda: self.send("DOM.setFileInputFiles", backendNodeId=node, files=list(map(str, files))))

    def drop(self, *files: Path) -> Report:
        data = {"items": [], "files": list(map(str, files)), "dragOperationsMask": 1}
        return self.after(lambda: [self.send("Input.dispatchDragEvent", type=kind, x=600, y=300, data=data)
                                   for kind in ("dragEnter", "dragOver", "drop")])

    def downloaded(self, pattern: str) -> list[Path]:
        files: list[Path] = self.until(lambda: sorted(self.downloads.glob(pattern)))
        return files

    def clipboard(self) -> str:
        return str(self.evaluate("navigator.clipboard.readText()"))

    def paste(self, text: str) -> Report:
        self.evaluate(f"navigator.clipboard.writeText({json.dumps(text)})")
        return self.key("ctrl+v")

    def screenshot(self, path: Path | str) -> None:
        Path(path).write_bytes(base64.b64decode(self.send("Page.captureScreenshot")["data"]))
