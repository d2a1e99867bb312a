"""Things in a robot's way. Each is placed in the base frame, by its middle's x, y, z or by a 4 × 4 pose."""
from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass

from numpy.typing import ArrayLike

from . import _core
from ._arrays import listed, number, pose_numbers, shaped


class Obstacle(ABC):
    @abstractmethod
    def _for_core(self) -> _core.Obstacle: ...


@dataclass(frozen=True)
class Sphere(Obstacle):
    at: ArrayLike
    radius: float

    def _for_core(self) -> _core.Obstacle:
        return _core.Obstacle(0, pose_numbers(self.at, "a sphere's place"), [number(self.radius, "a radius")] * 3)


@dataclass(frozen=True)
class Box(Obstacle):
    at: ArrayLike
    sides: ArrayLike
    """Their whole lengths, along its x, y and z."""

    def _for_core(self) -> _core.Obstacle:
        return _core.Obstacle(1, pose_numbers(self.at, "a box's place"), listed(shaped(self.sides, "a box's sides", 3) / 2))


@dataclass(frozen=True)
class Capsule(Obstacle):
    at: ArrayLike
    radius: float
    length: float
    """Along its z, between the centres of its two ends."""

    def _for_core(self) -> _core.Obstacle:
        size = [number(self.radius, "a radius")] * 2 + [number(self.length, "a length") / 2]
        return _core.Obstacle(2, pose_numbers(self.at, "a capsule's place"), size)


@dataclass(frozen=True)
class Floor(Obstacle):
    """Everything below a height."""

    height: float = 0.0

    def _for_core(self) -> _core.Obstacle:
        return _core.Obstacle(3, pose_numbers([0, 0, number(self.height, "a height")], "a floor"), [1.0] * 3)
