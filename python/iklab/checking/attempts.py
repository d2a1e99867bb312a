"""What a student's inverse solver gave for one target, sorted into right, wrong and missing."""
from __future__ import annotations

import functools
from collections.abc import Mapping
from typing import Any

import numpy as np

from .._arrays import Array, listed
from ..answers import Answer, Solution
from ..robot import Robot
from .calling import Raised
from .geometry import joint_gaps
from .report import Case, numbers_text
from .trials import TaskSpace, Trial

_LARGEST = 1e6  # a joint's value beyond this is as good as infinite


def _read_solutions(result: Any, dof: int) -> tuple[Array, list[str], bool]:
    """The rows of joint values, their names if they have any, and whether it was one bare configuration."""
    if isinstance(result, tuple) and len(result) == 2 and isinstance(result[1], (bool, np.bool_)):
        result = result[0] if result[1] else None  # with a flag of success, as Modern Robotics' code has it
    if result is None or result is False:
        return np.empty((0, dof)), [], False
    if isinstance(result, Mapping):
        result = {str(name): q for name, q in result.items() if q is not None}
    items = list(result.values() if isinstance(result, Mapping) else [result] if hasattr(result, "branch") or np.isscalar(result) else result)
    values = np.array([np.ravel(getattr(item, "q", item)) for item in items if item is not None], dtype=complex)
    if values.size == 0:
        return np.empty((0, dof)), [], False
    is_bare = values.shape == (dof, 1) and not isinstance(result, Mapping)
    if not is_bare and values.shape[1] != dof:
        raise ValueError("the rows have the wrong length")
    # The square root of a negative number is complex in Python, where it is NaN in NumPy.
    rows = np.where(np.abs(values.imag) < 1e-6, values.real, np.nan).reshape(-1, dof)
    return rows, list(result) if isinstance(result, Mapping) else [], is_bare or hasattr(result, "branch")


class Attempt:
    def __init__(self, space: TaskSpace, trial: Trial, arguments: tuple[object, ...], result: object, tolerance: float,
                 nan_means_none: bool) -> None:
        self.space = space
        self.trial = trial
        self.arguments = arguments
        self.raised = result if isinstance(result, Raised) else None
        self.unreadable: str | None = None
        self._tolerance = tolerance
        try:
            self.given, self.names, self.is_bare = _read_solutions(None if self.raised else result, space.robot.dof)
        except (TypeError, ValueError):
            self.given, self.names, self.is_bare = _read_solutions(None, space.robot.dof)
            self.unreadable = repr(result)[:200]
        self.has_nan = not nan_means_none and not (np.abs(self.given) < _LARGEST).all()
        self.judge(self.given)

    def judge(self, rows: Array) -> None:
        """Sorts the answers, which are the given ones unless a mistake in all of them has been undone."""
        self.right: dict[int, Array] = {}
        self.wrong: list[Array] = []
        self.meant: list[Solution] = []
        """The solutions that wrong answers were plainly meant to be."""
        for index, q in enumerate(rows):
            if not (np.abs(q) < _LARGEST).all():
                continue
            if self.error(q) <= self._tolerance:
                self.right[index] = q
            else:
                self.wrong.append(q)

    def error(self, q: Array) -> float:
        """In arm sizes or radians."""
        length, angle = self.space.miss(q, self.trial.T)
        return max(length / self.space.robot.size, angle)

    def solution_at(self, q: Array) -> Solution:
        expected = self.trial.expected
        return expected[int(np.argmin(joint_gaps(self.space.robot, q, expected.q).max(axis=1)))]

    def solutions_like(self, q: Array) -> Answer:
        """The right ones. On a redundant arm they have the free joints as in `q`, so that the others can be compared."""
        expected = self.trial.expected
        return (self.space.solve(self.trial.T, near=q) or expected) if expected.free_joints else expected

    def found(self) -> list[Solution]:
        return [self.solution_at(q) for q in self.right.values()] + self.meant

    def missed(self, only_allowed: bool) -> list[Solution]:
        found = self.found()
        return [each for each in self.trial.expected if each not in found and (each.allowed or not only_allowed)]

    def case(self, wrong: Array | None = None, right: Solution | None = None) -> Case:
        """With the answer that is wrong, and the solution that is missing or was meant, if the finding is about those."""
        space, trial = self.space, self.trial
        if space.task == "pose":
            lines = [f"Target: position {numbers_text(trial.T[:3, 3])}, rotation by rows {numbers_text(trial.T[:3, :3])}"]
        else:
            lines = [f"Target: ({', '.join(space.names)}) = {numbers_text(space.numbers(trial.T))}"]
        if self.raised or self.unreadable:
            lines.append(f"Yours:  {self.raised.text if self.raised else self.unreadable}")
        elif wrong is not None:
            length, angle = np.round(space.miss(wrong, trial.T), 10)
            lines.append(f"Yours:  {numbers_text(wrong)}, which misses by {length:.3g} m"
                         + f" and {np.degrees(angle):.3g}°" * (space.task != "position"))
        else:
            lines.append("Yours:  " + ("\n        ".join(map(numbers_text, self.given[:16])) or "no solution"))
        if right is None and trial.expected:
            right = (trial.expected.allowed or trial.expected)[0] if wrong is None else self.solution_at(wrong)
        lines.append(f"Right:  {numbers_text(right.q)}, {right.branch}" if right else f"Right:  no solution. {trial.expected.summary}")
        return Case(self.arguments, "\n".join(lines), functools.partial(self._staged, right))

    def _staged(self, right: Solution | None) -> Robot:
        robot = right.robot if right else self.space.robot._aimed(self.trial.expected._targets, None)
        core = robot._core
        for number, q in enumerate(self.given[:32], 1):
            if (np.abs(q) < 1e5).all():
                core = core.with_saved_pose(f"your answer {number}", listed(q))
        return Robot._of(core.with_saved_pose(f"right: {right.branch}", listed(right.q)) if right else core)
