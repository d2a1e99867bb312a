"""Drives the real window with a real pointer: Xvfb for the display, xdotool for the hand, --report for the eyes."""
from __future__ import annotations

import abc
import json
import os
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

PROGRAM = os.environ.get("IKLAB", str(Path(__file__).resolve().parents[2] / "build" / "iklab"))
PATIENCE = 20.0  # seconds; only a failing test ever waits this long

Point = tuple[float, float]
Report = dict[str, Any]


class Display:
    """An X server of our own, on whichever display number is free."""

    def __init__(self, size: str = "1600x900", options: tuple[str, ...] = ()) -> None:
        read_end, write_end = os.pipe()
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", str(write_end), "-screen", "0", f"{size}x24", "-nolisten", "tcp", "-noreset", *options],
            pass_fds=[write_end], stderr=subprocess.DEVNULL)
        os.close(write_end)
        with os.fdopen(read_end) as pipe:
            self.name = ":" + pipe.readline().strip()

    def close(self) -> None:
        self.server.terminate()
        self.server.wait()


class WindowTest(unittest.TestCase):
    """Its tests share one display."""
    display: Display

    @classmethod
    def setUpClass(cls) -> None:
        cls.display = Display()
        cls.addClassCleanup(cls.display.close)


class Gestures(abc.ABC):
    """What a user does to the program, wherever it is shown."""

    @abc.abstractmethod
    def do(self, *words: object) -> None:
        """The words are xdotool's."""

    @abc.abstractmethod
    def has_drawn(self) -> bool:
        """Raises if the program has ended."""

    @property
    @abc.abstractmethod
    def report(self) -> Report: ...

    def wait_for(self, condition: Callable[[Report], bool]) -> Report:
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            if self.has_drawn() and condition(report := self.report):
                return report
            time.sleep(0.005)
        raise AssertionError("the window did not get there in time")

    def act(self, *words: object) -> Report:
        """Does something, and waits until the window has answered it and come to rest."""
        frame = self.report["frame"]
        self.do(*words)
        while True:
            # Not just any later frame: a tooltip's timer or the recovery copy's also draws one.
            report = self.wait_for(lambda seen: bool(seen["last_input"] > frame and seen["settled"]))
            time.sleep(0.04)
            if self.report["frame"] == report["frame"]:
                return report

    def spot(self, place: str | Point, across: float = 0.5) -> Point:
        if not isinstance(place, str):
            return place
        widgets = self.report["widgets"]
        if place not in widgets:
            raise AssertionError(f'no "{place}" is on screen, only {sorted(widgets)}')
        x, y, width, height = widgets[place]
        return x + width * across, y + height / 2

    def move(self, place: str | Point) -> Report:
        x, y = (round(value) for value in self.spot(place))
        return self.act("mousemove", x + 1, y, "mousemove", x, y)  # two, so that there always is a move

    def click(self, place: str | Point) -> Report:
        self.move(place)
        return self.act("click", 1)

    def click_at_once(self, place: str) -> Gestures:
        """For a window that is busy, and so does not come to rest."""
        self.do("mousemove", *(round(value) for value in self.spot(place)), "click", 1)
        return self

    def drag(self, place: str | Point, by: Point, steps: int = 4, button: int = 1) -> list[Report]:
        """Returns what was on screen at each step, and lastly after letting go."""
        x, y = self.spot(place)
        self.move((x, y))
        self.act("mousedown", button)
        reports = [self.act("mousemove", round(x + by[0] * i / steps), round(y + by[1] * i / steps))
                   for i in range(1, steps + 1)]
        return [*reports, self.act("mouseup", button)]

    def key(self, *keys: str) -> Report:
        return self.act("key", *keys)

    def type(self, text: str) -> Report:
        return self.act("type", "--delay", 0, "--", text)

    def enter(self, field: str, text: str) -> Report:
        self.click(field)
        self.type(text)
        return self.key("Return")


class Window(Gestures):
    """One run of iklab. It has a scratch folder as its home and its working folder."""

    def __init__(self, display: Display, *arguments: str, size: str = "1600x900", home: Path | None = None,
                 variables: dict[str, str] | None = None, feed: str = "", program: tuple[str, ...] = (PROGRAM,)) -> None:
        self.scratch = tempfile.TemporaryDirectory()
        self.home = home or Path(self.scratch.name)
        self.report_path = Path(self.scratch.name, ".report.json")
        self.environment = {**os.environ, "DISPLAY": display.name, "HOME": str(self.home),
                            "XDG_STATE_HOME": str(self.home / ".state"), **(variables or {})}
        self.environment.pop("WAYLAND_DISPLAY", None)
        self.do("mousemove", 5, 5)
        started = time.monotonic()
        self.process = subprocess.Popen([*program, *arguments, "--size", size, "--report", str(self.report_path)],
                                        env=self.environment, cwd=self.home, stdin=subprocess.PIPE, text=True)
        assert self.process.stdin is not None
        with self.process.stdin as pipe:
            pipe.write(feed)
        self.wait_for(lambda report: True)
        self.first_frame_seconds = time.monotonic() - started
        self.wait_for(lambda report: bool(report["settled"]))

    def __enter__(self) -> Window:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()
        self.scratch.cleanup()

    def do(self, *words: object) -> None:
        subprocess.run(["xdotool", *map(str, words)], env=self.environment, check=True)

    def has_drawn(self) -> bool:
        if self.process.poll() is not None:
            raise AssertionError(f"iklab ended with status {self.process.returncode}")
        return self.report_path.exists()

    @property
    def report(self) -> Report:
        report: Report = json.loads(self.report_path.read_text())
        return report

    def screenshot(self, path: Path | str) -> None:
        """Needs ImageMagick."""
        subprocess.run(["import", "-window", "root", "-strip", str(path)], env=self.environment, check=True)
