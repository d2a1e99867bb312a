"""The targets that an inverse solver is tried on: ordinary ones, singular ones, and ones that are out of reach."""
from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from .._arrays import Array
from .._targets import Task
from ..answers import Answer
from ..robot import Robot
from .geometry import joint_gaps, rotation_gap, wrapped

# "round" has every angle at a multiple of 90°, where a quotient or a sign is most often zero. At the "boundary" two
# branches meet, and at a "singularity" the solutions form a family.
Region = Literal["ordinary", "round", "boundary", "singularity", "unreachable"]


@dataclass(frozen=True, eq=False)
class Trial:
    region: Region
    T: Array
    expected: Answer


class TaskSpace:
    """A task's own numbers, such as x, y and phi, as a student's function takes them."""

    def __init__(self, robot: Robot, task: Task) -> None:
        self.robot = robot
        self.task = task
        self._plane = np.eye(4) if robot.plane is None else robot.plane
        # The heading of a planar arm is its third number, and its position has two.
        self.is_flat = robot.plane is not None and task in ("position", "heading")
        more = {"heading": ["phi"], "elevation": ["elevation"], "pointing": ["ax", "ay", "az"]}.get(task, [])
        position = ["x", "y"] if self.is_flat else ["x", "y", "z"]
        self.names = position + more
        self.parts = [len(position)] + [len(more)] * bool(more)

    def numbers(self, T: Array) -> Array:
        """Those of the target that a tool at `T` meets."""
        if self.task == "pose":
            return T
        local = np.linalg.solve(self._plane, T)
        position = local[:2, 3] if self.is_flat else T[:3, 3]
        if self.task == "heading":
            return np.append(position, np.arctan2(local[1, 0], local[0, 0]))
        if self.task == "elevation":
            link = T[:3, :3] @ self.robot._last_link
            return np.append(position, np.arctan2(link[2], np.hypot(link[0], link[1])))
        return np.append(position, T[:3, 2]) if self.task == "pointing" else position

    def miss(self, q: Array, T: Array) -> tuple[float, float]:
        """How far the tool at `q` is from the target, in metres and in radians."""
        reached = self.robot.fk(q)
        if self.task == "pose":
            return float(np.linalg.norm(reached[:3, 3] - T[:3, 3])), float(rotation_gap(reached, T))
        position, angles = np.split(self.numbers(reached) - self.numbers(T), [self.parts[0]])
        return float(np.linalg.norm(position)), float(np.linalg.norm(wrapped(angles)))

    def solve(self, T: Array, near: Array | None = None) -> Answer:
        if self.is_flat:
            x, y, *phi = self.numbers(T)
            return self.robot.ik([x, y], phi=phi[0], near=near) if phi else self.robot.ik([x, y], near=near)
        return self.robot.ik(T, task=self.task, near=near)


def _nearest_singularity(robot: Robot, q: Array, joint: int, low: float, high: float) -> Array | None:
    """`q` with one joint moved to where the Jacobian loses rank, if there is such a place in its range."""
    def clearance(value: float) -> float:
        q[joint] = value
        return robot.dexterity(q).clearance

    # The least singular value falls to zero in a sharp V, so narrowing in on it finds the place to the last digit.
    values = np.linspace(low, high, 25)
    least = int(np.argmin([clearance(value) for value in values]))
    low, high = values[max(least - 1, 0)], values[min(least + 1, len(values) - 1)]
    for _ in range(90):
        left, right = low + (high - low) / 3, high - (high - low) / 3
        low, high = (low, right) if clearance(left) < clearance(right) else (left, high)
    return q if clearance((low + high) / 2) < 1e-9 else None


def _special_configurations(robot: Robot, count: int, rng: np.random.Generator) -> Iterator[Array]:
    starts = robot.random_q(2 * count, int(rng.integers(1 << 31)))
    for index, q in enumerate(starts[:count]):
        joint = index % robot.dof
        low, high = starts[:, joint].min(), starts[:, joint].max()
        if not robot.prismatic[joint] and not (robot.limits_on and np.isfinite(robot.limits[joint, 0])):
            low, high = q[joint] - 1, q[joint] + 2 * np.pi / 3  # so that every singularity has its turn
        if (singular := _nearest_singularity(robot, q.copy(), joint, low, high)) is not None:
            yield singular
    for q in starts[count:count + count // 4]:
        yield np.where(robot.prismatic, q, np.round(q / (np.pi / 2)) * (np.pi / 2))


def _is_clear_cut(robot: Robot, answer: Answer) -> bool:
    """Whether the branches are so far from each other and from a singularity that nobody could confuse them."""
    q = answer.q
    gaps = joint_gaps(robot, q[:, None], q[None]).max(axis=2, initial=0) + np.eye(len(q))
    return len(q) > 0 and gaps.min() > 0.02 and all(each.exact and not each.singular for each in answer)


def make_trials(space: TaskSpace, count: int, seed: int) -> list[Trial]:
    robot = space.robot
    rng = np.random.default_rng(seed)
    trials = []
    for q in robot.random_q(count, seed):
        expected = space.solve(robot.fk(q))
        if _is_clear_cut(robot, expected):
            trials.append(Trial("ordinary", robot.fk(q), expected))
    redundancy = len(trials[0].expected.free_joints) if trials else 0
    for q in _special_configurations(robot, count // 2, rng):
        # A configuration that is right on a limit could fall on either side of it in a solver that heeds limits.
        if robot.limits_on and np.min(np.minimum(q - robot.limits[:, 0], robot.limits[:, 1] - q)) < 1e-6:
            continue
        expected = space.solve(robot.fk(q))
        if expected:
            is_family = any(each.family_dimension > redundancy for each in expected)
            is_singular = any(each.singular for each in expected)
            trials.append(Trial("singularity" if is_family else "boundary" if is_singular else "round", robot.fk(q), expected))
    for index, trial in enumerate(rng.permutation(len(trials))[:count // 2]):
        T = trials[trial].T.copy()
        step = rng.normal(size=3)
        if robot.plane is not None:
            step = robot.plane[:3, :2] @ step[:2]
        T[:3, 3] += step / np.linalg.norm(step) * robot.size * (0.05, 0.5, 3)[index % 3]
        expected = space.solve(T)
        if expected.status == "unreachable" and expected.nearest and expected.nearest.position_error > 0.005 * robot.size:
            trials.append(Trial("unreachable", T, expected))
    return trials
