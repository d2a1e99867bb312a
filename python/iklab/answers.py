"""What inverse kinematics gives for one target."""
from __future__ import annotations

import html
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, overload

import numpy as np

from . import _core
from ._arrays import Array
from .pictures import Viewable

if TYPE_CHECKING:
    from .robot import Robot

STATUSES = ("solved", "excluded", "unreachable", "not-found")


@dataclass(frozen=True)
class Violation:
    """A joint beyond its limit, or a collision."""

    kind: str
    """"limit" or "collision"."""
    what: str
    """The joint, or the link that collides."""
    against: str
    """In a collision: the obstacle, such as "sphere 1", or the other link."""
    by: float
    """How far, in radians or metres."""

    def __str__(self) -> str:
        return f"{self.what} hits {self.against}" if self.kind == "collision" else f"{self.what} is beyond its limit"


@dataclass(frozen=True, eq=False)
class Solution(Viewable):
    """One configuration that reaches a target. It has been checked by forward kinematics."""

    q: Array
    """A value for each of the robot's `joint_names`."""
    branch: str
    """Its name, such as "elbow-up", or a letter on an arm that has no such names."""
    within_limits: bool
    """Whether every joint is within its limits, even while those are switched off."""
    singular: bool = field(repr=False)
    family_dimension: int = field(repr=False)
    """Above 0, this is one member of a continuous family. `near` or `lock` chooses another."""
    exact: bool = field(repr=False)
    """If not, it misses by rounding in the target or the robot's file, or by no more than `tolerance`."""
    position_error: float = field(repr=False)
    orientation_error: float = field(repr=False)
    violations: tuple[Violation, ...] = field(repr=False)
    """Each broken limit, while limits are on, and the deepest collision."""
    clearance: float | None = field(repr=False)
    """The least gap, if there is anything to collide with."""
    _robot: Robot = field(repr=False)
    _targets: list[_core.Target] = field(repr=False)

    @property
    def allowed(self) -> bool:
        """Whether it breaks no limit and hits nothing."""
        return not self.violations

    @property
    def collides(self) -> bool:
        return any(violation.kind == "collision" for violation in self.violations)

    @property
    def robot(self) -> Robot:
        """The robot in this configuration, with the target. A floating body has its base where this puts it."""
        return self._robot._aimed(self._targets, self.q)

    def _scene(self) -> bytes:
        return self.robot._scene()

    def _cells(self) -> list[str]:
        remarks = [str(violation) for violation in self.violations]
        remarks += ["beyond a limit, but limits are off"] * (not self.within_limits and not self._robot.limits_on)
        remarks += ["singular"] * self.singular + ["one of a family"] * (self.family_dimension > 0)
        if not self.exact:
            remarks.append(f"off by {self.position_error:.3g} m and {self.orientation_error:.3g} rad")
        return [self.branch, *(f"{value:.4f}" for value in self.q.round(4) + 0.0), "; ".join(remarks)]


class Answer(Sequence[Solution], Viewable):
    """The solutions for one target, as a sequence. Those that break a limit or collide are in it too.

    `answer[0]` is the first, and `answer["elbow-up"]` is the one of that name. It is empty if the target is out of reach.
    """

    def __init__(self, robot: Robot, targets: list[_core.Target], fields: dict[str, Any]) -> None:
        def solution(each: dict[str, Any]) -> Solution:
            each.update(q=np.array(each["q"]), violations=tuple(Violation(*broken) for broken in each["violations"]))
            return Solution(**each, _robot=robot, _targets=targets)

        self._robot = robot
        self._targets = targets
        self._solutions = [solution(each) for each in fields["solutions"]]
        self.status: str = STATUSES[fields["status"]]
        """"solved"; "excluded" if no solution is allowed; "unreachable"; or "not-found" if there may be one."""
        self.method: str = fields["method"]
        """How they were found, such as "closed-form", "algebraic" or "search"."""
        self.complete: bool = fields["complete"]
        """Whether these are all there are."""
        self.nearest: Solution | None = solution(fields["nearest"]) if fields["nearest"] else None
        """If there is no solution: the configuration that comes closest."""
        self.free_joints: tuple[str, ...] = tuple(fields["free_joints"])
        """The redundant joints. They kept their values in `near` if they could."""
        self.summary: str = fields["summary"]
        self.outcome: str | None = fields["outcome"] or None
        """How a textbook method's run ended, such as "converged"."""
        self.iterates: Array | None = np.array(fields["iterates"]) if fields["iterates"] else None
        """A textbook method's guess, and then q after each step, as rows."""

    def __len__(self) -> int:
        return len(self._solutions)

    def __iter__(self) -> Iterator[Solution]:
        return iter(self._solutions)

    def __contains__(self, item: object) -> bool:
        return item in self.branches if isinstance(item, str) else item in self._solutions

    @overload
    def __getitem__(self, key: int | str) -> Solution: ...
    @overload
    def __getitem__(self, key: slice) -> list[Solution]: ...
    def __getitem__(self, key: int | str | slice) -> Solution | list[Solution]:
        if not isinstance(key, str):
            return self._solutions[key]
        if key not in self.branches:
            raise KeyError(f"there is no branch {key!r} here; there are: {', '.join(self.branches) or 'none'}")
        return self._solutions[self.branches.index(key)]

    @property
    def q(self) -> Array:
        """A row for each solution."""
        return np.array([solution.q for solution in self]).reshape(len(self), self._robot.dof)

    @property
    def branches(self) -> list[str]:
        return [solution.branch for solution in self]

    @property
    def allowed(self) -> list[Solution]:
        """Those that break no limit and hit nothing."""
        return [solution for solution in self if solution.allowed]

    def _scene(self) -> bytes:
        listed = self.allowed or self._solutions
        # The window would choose redundant joints for itself, so it is given a configuration that has these.
        return (listed[0].robot if listed else self._robot._aimed(self._targets, None))._scene()

    def _table(self) -> list[list[str]]:
        listed = self._solutions or ([self.nearest] if self.nearest else [])
        return [["branch", *self._robot.joint_names, ""], *(solution._cells() for solution in listed)]

    def __repr__(self) -> str:
        table = self._table()
        widths = [max(map(len, column)) for column in zip(*table)]
        lines = ("  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:-1], widths[1:]), row[-1]]) for row in table)
        return "\n".join([self.summary, *(line.rstrip() for line in lines)])

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        picture = self.picture()
        rows = "".join("<tr>" + "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in row) + "</tr>"
                       for tag, row in zip(["th"] + ["td"] * (len(self) + 1), self._table()))
        page = f"{picture._html()}<p>{html.escape(self.summary)} Joints are in radians and metres.</p><table>{rows}</table>"
        return {**picture._repr_mimebundle_(), "text/html": page}
