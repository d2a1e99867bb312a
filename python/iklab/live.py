"""The browser's view in a notebook. It is iklab's web page in a frame, with the scene in its link."""
from __future__ import annotations

import base64
import functools
import html
import json
import os
import threading
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from . import _core
from ._program import PACKAGE
from .errors import InputError, RobotError

_NO_PAGE = "iklab:"
_LONGEST_LINK = 60_000
_USUAL_LAYERS = ["ghosts", "reach", "ellipse", "shapes", "singularities"]


def _without_meshes(value: Any) -> Any:
    """A link never names a file."""
    if isinstance(value, dict):
        return {key: _without_meshes(part) for key, part in value.items() if key != "mesh_folder"}
    if isinstance(value, list):
        return [_without_meshes(item) for item in value if not (isinstance(item, dict) and "mesh" in item)]
    return value


@functools.cache
def _served(folder: Path) -> str:
    """Serves the page to this computer alone, for as long as Python runs, and gives its address."""
    import http.server

    class QuietHandler(http.server.SimpleHTTPRequestHandler):
        def log_message(self, format: str, *args: Any) -> None:
            pass

    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(QuietHandler, directory=str(folder)))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}/"


def _page_given_to_the_window() -> str:
    state = os.environ.get("XDG_STATE_HOME", "")
    try:
        folder = Path(state) if state.startswith("/") else Path.home() / ".local/state"
        return str(json.loads((folder / "iklab/page.json").read_text())["address"])
    except (OSError, ValueError, KeyError, TypeError, RuntimeError):
        return ""


def _page_address(page: str | os.PathLike[str] | None) -> str:
    carried = PACKAGE / "page"
    chosen = (os.fspath(page or "") or os.environ.get("IKLAB_PAGE") or _page_given_to_the_window() or _core.page_address
              or (str(carried) if carried.is_dir() else _NO_PAGE))
    if chosen == _NO_PAGE or chosen.lower().startswith(("http://", "https://")):
        return chosen.partition("#")[0].partition("?")[0]
    if not Path(chosen, "iklab.js").is_file():
        raise InputError(f"{chosen}: a page is an address that starts with https://, or the folder that holds iklab's page")
    return _served(Path(chosen).resolve())


def scene_link(scene: bytes, page: str | os.PathLike[str] | None, query: str = "") -> str:
    """The link, in the format that the manual's page on links gives."""
    content = json.loads(scene)
    contents = {"format": "iklab-link", "version": 1, "view": "explore", "show": _USUAL_LAYERS, "drawer": {},
                "scene": _without_meshes(content)}
    letters = base64.urlsafe_b64encode(zlib.compress(json.dumps(contents).encode(), 9)).decode().rstrip("=")
    if len(letters) + 2 > _LONGEST_LINK:
        raise RobotError("this is too much for a link; save the scene, and open the file")
    return f"{_page_address(page)}{query}#v1.{letters}.Z"


class LiveView:
    """iklab's web page in a notebook's cell. A robot's meshes do not go along, so it arrives as its skeleton.

    The page is the first of these that there is: the one that was asked for, the one in the environment variable
    IKLAB_PAGE, the one that the window was told of, and the one that the package was built with. With none, the cell
    has a still picture, and says how to get the page.
    """

    def __init__(self, scene: bytes, page: str | os.PathLike[str] | None, height: int, still: Callable[[], str]) -> None:
        self.address = scene_link(scene, page, "?embed=target,joints,solutions")
        self._height = int(height)
        self._still = still

    def __repr__(self) -> str:
        return f"<iklab.LiveView of {self.address.partition('?')[0]}>"

    def _repr_html_(self) -> str:
        if self.address.startswith(_NO_PAGE):
            return (f"{self._still()}<p>This picture is still, because no address of iklab's web page is known. Give your "
                    "course's with <code>live(page=…)</code> or in <code>IKLAB_PAGE</code>, or use <code>show()</code> "
                    "to drag the robot in a window.</p>")
        return (f'<iframe src="{html.escape(self.address)}" title="iklab" width="100%" height="{self._height}" '
                'allow="clipboard-write" style="border:0"></iframe>')
