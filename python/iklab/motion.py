"""A joint path through targets."""
from __future__ import annotations

import base64
import contextlib
from typing import TYPE_CHECKING, Any

import numpy as np

from ._arrays import Array
from .errors import RobotError
from .pictures import Viewable

if TYPE_CHECKING:
    from .robot import Robot


class Motion(Viewable):
    """One continuous motion along a path. It never jumps: where it cannot go on, it ends, and `failure` says why."""

    def __init__(self, robot: Robot, fields: dict[str, Any]) -> None:
        self.robot = robot
        """The robot with this path in its scene. Its `export` writes the motion for a board or for ROS."""
        self.failure: str | None = fields["failure"] or None
        self.cautions: tuple[str, ...] = tuple(fields["cautions"])
        self.q: Array = np.array(fields["q"]).reshape(-1, robot.dof)
        """The joints at each target that is reached. Angles are not wrapped, so they may pass ±π."""
        self.trajectory: Array = np.array(fields["trajectory"]).reshape(-1, robot.dof)
        """The joints at each of `times`, from rest to rest, within the limits on speed and acceleration."""
        self.times: Array = np.arange(len(self.trajectory)) * fields["tick"]

    @property
    def complete(self) -> bool:
        """Whether it gets to the end."""
        return self.failure is None

    def __repr__(self) -> str:
        return f"<iklab.Motion: {len(self.q)} targets reached" + (
            f" in {self.times[-1]:.2f} s>" if self.complete else f". {self.failure}>")

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        """A short motion is shown as an animation, if there is OpenGL to draw one."""
        longest_seconds = 15
        if self.complete and 0 < self.times[-1] < longest_seconds:
            with contextlib.suppress(RobotError):
                letters = base64.b64encode(self.picture(size=(480, 360))._bytes(".gif")).decode()
                return {"text/html": f'<img alt="The motion" src="data:image/gif;base64,{letters}">'}
        return super()._repr_mimebundle_()

    def _picture_options(self) -> list[str]:
        return ["--path"]

    def _scene(self) -> bytes:
        return self.robot._scene()
