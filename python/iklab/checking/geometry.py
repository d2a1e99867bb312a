"""Measuring how far apart two configurations, or two poses, are."""
from __future__ import annotations

import numpy as np

from .._arrays import Array
from ..robot import Robot


def wrapped(angles: Array) -> Array:
    return np.asarray((angles + np.pi) % (2 * np.pi) - np.pi)


def joint_gaps(robot: Robot, a: Array, b: Array) -> Array:
    """|a − b| for each joint, the short way round, in radians and arm sizes."""
    difference = np.where(robot._periodic, wrapped(a - b), a - b)
    return np.asarray(np.abs(difference) / np.where(robot.prismatic, robot.size, 1))


def rotation_gap(A: Array, B: Array) -> Array:
    """The angle between two rotations, from ‖A − B‖ = 2√2 sin(θ/2), which keeps its digits near zero."""
    chord = np.linalg.norm(A[..., :3, :3] - B[..., :3, :3], axis=(-2, -1))
    return np.asarray(2 * np.arcsin(np.minimum(chord / np.sqrt(8), 1)))


def allowance(robot: Robot, tolerance: float) -> float:
    """A file that rounds its right angles describes an arm that is slightly off the one in a student's formulas."""
    return max(tolerance, 4 * robot._deviation)


def rounding_notes(robot: Robot, tolerance: float) -> list[str]:
    allowed = allowance(robot, tolerance)
    return [f"The robot's file rounds its angles or lengths, so errors of up to {allowed:.1g} arm sizes or radians were "
            "accepted."] * (allowed > tolerance)
