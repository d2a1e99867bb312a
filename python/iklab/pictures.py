"""Pictures of a robot, for a notebook or a file. They need no display."""
from __future__ import annotations

import base64
import os
import subprocess
import sys
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Literal, get_args

from . import _program
from ._arrays import index_among, shaped
from .errors import InputError, RobotError
from .live import LiveView, scene_link

View = Literal["angled", "front", "side", "top"]


class Picture:
    """What `iklab render` draws. It is drawn when it is first shown or saved."""

    def __init__(self, scene: bytes, options: list[str]) -> None:
        self._scene = scene
        self._options = options
        self._drawn: dict[str, bytes] = {}

    def _bytes(self, suffix: str) -> bytes:
        if suffix not in self._drawn:
            self._drawn[suffix] = _program.render(self._scene, suffix, self._options)
        return self._drawn[suffix]

    @property
    def png(self) -> bytes:
        """It needs OpenGL, for which a software renderer is enough."""
        return self._bytes(".png")

    @property
    def svg(self) -> str:
        return self._bytes(".svg").decode()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a .png, .svg or .pdf file, or for a motion a .gif."""
        suffix = Path(path).suffix.lower()
        if suffix not in (".png", ".svg", ".pdf", ".gif"):
            raise InputError(f"{path}: a picture is written as .png, .svg or .pdf, and a motion as .gif")
        Path(path).write_bytes(self._bytes(suffix))

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        try:
            return {"image/png": base64.b64encode(self.png).decode()}
        except RobotError:  # with no OpenGL, the picture is traced
            return {"image/svg+xml": self.svg}

    def _html(self) -> str:
        ((kind, content),) = self._repr_mimebundle_().items()
        letters = content if kind == "image/png" else base64.b64encode(content.encode()).decode()
        return f'<img alt="The robot" style="max-width:100%" src="data:{kind};base64,{letters}">'


class Viewable(ABC):
    """Something that can be drawn, opened in the window or the browser, and saved as a scene."""

    @abstractmethod
    def _scene(self) -> bytes:
        """The text of its `.iklab` file."""

    def picture(self, *, size: tuple[int, int] = (720, 540), view: View = "angled", gallery: bool = False,
                dark: bool = False) -> Picture:
        """A picture of it. With `gallery`, each branch has a tile of its own."""
        width, height = (round(side) for side in shaped(size, "size", 2).tolist())
        if min(width, height) < 16:
            raise InputError("a picture's size is a width and a height of at least 16 pixels")
        index_among(view, get_args(View), "view")
        options = [f"--size={width}x{height}", f"--view={view}"] + ["--dark"] * dark
        return Picture(self._scene(), options + (["--gallery"] if gallery else self._picture_options()))

    def _picture_options(self) -> list[str]:
        return []

    def show(self, *, wait: bool | None = None, gallery: bool = False, dark: bool = False) -> subprocess.Popen[bytes]:
        """Opens it in iklab's window, and returns the window's process.

        A script waits until the window is closed, and a notebook or a prompt does not, unless `wait` says otherwise.
        """
        if wait is None:
            wait = not (hasattr(sys, "ps1") or "ipykernel" in sys.modules)
        return _program.open_window(self._scene(), ["--gallery"] * gallery + ["--dark"] * dark, wait)

    def live(self, *, page: str | os.PathLike[str] | None = None, height: int = 520) -> LiveView:
        """The browser's view of it, for a notebook, in which the target can be dragged.

        `page` is the address of iklab's web page, or the folder that holds it. See `LiveView` for the default.
        """
        return LiveView(self._scene(), page, height, self.picture()._html)

    def link(self, page: str | os.PathLike[str] | None = None) -> str:
        """An address with the scene in it. With no page to lead to, it opens by being pasted into the window."""
        return scene_link(self._scene(), page)

    def save_scene(self, path: str | os.PathLike[str]) -> Path:
        """Writes a `.iklab` file, which the window opens."""
        Path(path).write_bytes(self._scene())
        return Path(path)

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        return self.picture()._repr_mimebundle_()
