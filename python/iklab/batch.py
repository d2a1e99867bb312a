"""What inverse kinematics gives for many targets."""
from __future__ import annotations

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arrays import Array
from .answers import STATUSES
from .errors import InputError

Flags = NDArray[np.bool_]


class Batch:
    """Every solution for many targets, as arrays with one row for each solution.

    Target i has the rows `batch.rows(i)`. The arrays are read-only views of the solver's own memory, and the
    properties are worked out when they are first used.
    """

    def __init__(self, columns: dict[str, _core.Column], dof: int, limits_on: bool) -> None:
        arrays: dict[str, Any] = {name: np.asarray(column) for name, column in columns.items()}
        self._limits_on = limits_on
        self._status: NDArray[np.uint8] = arrays["status"]
        self._inexact: NDArray[np.uint8] = arrays["inexact"]
        self.complete: Flags = arrays["complete"]
        """For each target: whether its solutions are all there are."""
        self.first: NDArray[np.int64] = arrays["first"]
        """Target i has the rows from `first[i]` up to `first[i + 1]`."""
        self.q: Array = arrays["q"].reshape(-1, dof)
        self.branch_code: NDArray[np.uint16] = arrays["branch"]
        """Each solution's name as a number, which is the same in every batch. `branch_names` is the key."""
        self.within_limits: Flags = arrays["within_limits"]
        self.collides: Flags = arrays["collides"]
        self.singular: Flags = arrays["singular"]
        self.family_dimension: NDArray[np.uint8] = arrays["family_dimension"]
        self.position_error: Array = arrays["position_error"]
        self.orientation_error: Array = arrays["orientation_error"]

    def __len__(self) -> int:
        """The number of targets."""
        return len(self._status)

    def __repr__(self) -> str:
        return f"<iklab.Batch: {len(self)} targets, {int(self.solved.sum())} solved, {len(self.q)} solutions>"

    def rows(self, target: int) -> slice:
        """The rows of one target's solutions, as in `batch.q[batch.rows(7)]`."""
        index = range(len(self))[target]
        return slice(int(self.first[index]), int(self.first[index + 1]))

    @cached_property
    def status(self) -> NDArray[Any]:
        """For each target: "solved", "excluded", "unreachable" or "not-found"."""
        return np.array(STATUSES, dtype=object)[self._status]

    @cached_property
    def solved(self) -> Flags:
        """For each target: whether it has an allowed solution."""
        return np.equal(self._status, 0)

    @cached_property
    def counts(self) -> NDArray[np.int64]:
        """For each target: how many solutions it has."""
        return np.diff(self.first)

    @cached_property
    def target(self) -> NDArray[np.int64]:
        """For each solution: the index of its target."""
        return np.repeat(np.arange(len(self)), self.counts)

    @cached_property
    def exact(self) -> Flags:
        return np.equal(self._inexact, 0)

    @cached_property
    def allowed(self) -> Flags:
        """For each solution: whether it breaks no limit that is on, and hits nothing."""
        return self.within_limits & ~self.collides if self._limits_on else ~self.collides

    @cached_property
    def branch_names(self) -> dict[int, str]:
        """The name of each code that occurs."""
        occurs = np.zeros(1 << 16, dtype=bool)
        occurs[self.branch_code] = True
        return {code: _core.Kinematics.branch_name(code) for code in np.flatnonzero(occurs).tolist()}

    @cached_property
    def branch(self) -> NDArray[Any]:
        """Each solution's name. Equal names share one string."""
        table = np.empty(max(self.branch_names, default=0) + 1, dtype=object)
        for code, name in self.branch_names.items():
            table[code] = name
        return table[self.branch_code]

    def on_branch(self, name: str) -> tuple[NDArray[np.int64], Array]:
        """The targets that have a solution of this name, and those solutions' joints."""
        codes = [code for code, known in self.branch_names.items() if known == name]
        if self.branch_names and not codes:
            raise InputError(f"no solution is called {name!r}; there are: {', '.join(self.branch_names.values())}")
        rows = np.flatnonzero(np.isin(self.branch_code, codes))
        return self.target[rows], self.q[rows]
