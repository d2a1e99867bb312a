"""Laying out the targets that a caller gives as the rows of numbers that the core reads."""
from __future__ import annotations

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arrays import Array, doubles, index_among, listed
from .errors import InputError

Task = Literal["position", "heading", "elevation", "pointing", "pose"]
TASKS: tuple[Task, ...] = ("position", "heading", "elevation", "pointing", "pose")

# For each way to say how the tool is turned: the shape of one value, the core's name for it, and the task that it sets.
_ORIENTATIONS: dict[str, tuple[tuple[int, ...], str, Task]] = {
    "phi": ((), "", "heading"),
    "elevation": ((), "", "elevation"),
    "axis": ((3,), "", "pointing"),
    "rotation": ((3, 3), "rotation", "pose"),
    "rpy": ((3,), "xyz", "pose"),
    "quat": ((4,), "wxyz", "pose"),
    "rotvec": ((3,), "rotvec", "pose"),
    "euler": ((3,), "", "pose"),
}
Orientation = ArrayLike | tuple[str, ArrayLike]


class TargetRows(NamedTuple):
    numbers: Array
    task: int
    form: str

    def one(self, link: str = "") -> _core.Target:
        return _core.Target(listed(self.numbers), self.task, self.form, link)


def task_index(task: Task) -> int:
    return index_among(task, TASKS, "task")


def target_rows(target: object, task: Task | None, orientation: dict[str, Orientation], many: bool) -> TargetRows:
    """A row for each target. An array of 4 × 4 poses is not copied."""
    array = doubles(target, "a target")
    shape = array.shape[1:] if many else array.shape
    rows = len(array) if many and array.ndim else 1
    for name in orientation:
        if name not in _ORIENTATIONS:
            raise TypeError(f"unexpected keyword argument {name!r}; an orientation is one of {', '.join(_ORIENTATIONS)}")
    given = {name: value for name, value in orientation.items() if value is not None}
    if shape in ((4, 4), (3, 4)):
        if given:
            raise InputError(f"a pose has its orientation in it, so {', '.join(given)} cannot be given too")
        if shape == (3, 4):
            array = np.concatenate([array.reshape(rows, 12), np.tile([0.0, 0, 0, 1], (rows, 1))], axis=1)
        return TargetRows(array.reshape(rows, 16), task_index(task or "pose"), "matrix")
    if shape not in ((2,), (3,)):
        raise InputError(
            f"targets have the shape (N, 4, 4) for poses, or (N, 3) or (N, 2) for positions, not {array.shape}" if many
            else f"a target is a 4 × 4 pose, or x, y, z, or x, y for a planar robot, but its shape is {shape}"
                 + (". For many targets, use ik_batch" if len(shape) > 1 else ""))
    positions = array.reshape(rows, shape[0])
    if len(given) > 1:
        raise InputError(f"give only one of {' and '.join(given)}: each says how the tool is turned")
    if not given:
        if task is not None and task_index(task) != 0:
            raise InputError(f"the task {task!r} needs an orientation as well as a position")
        return TargetRows(positions, 0, "")
    return _with_orientation(positions, task, *given.popitem())


def _with_orientation(positions: Array, task: Task | None, name: str, value: object) -> TargetRows:
    shape, form, own_task = _ORIENTATIONS[name]
    if name == "euler":
        if not (isinstance(value, (tuple, list)) and len(value) == 2 and isinstance(value[0], str) and len(value[0]) == 3):
            raise InputError("euler is a sequence and its angles, as in ('ZYZ', [0.5, 2.1, -0.7])")
        form, value = value
    if task is not None and not form and task_index(task) != task_index(own_task):
        raise InputError(f"{name} is for the task {own_task!r}, not {task!r}")
    values = doubles(value, name)
    rows = len(positions)
    if values.shape not in (shape, (rows, *shape)):
        raise InputError(f"{name} must have the shape {shape}{f' or {(rows, *shape)}' if rows != 1 else ''}, not {values.shape}")
    columns = np.broadcast_to(values, (rows, *shape)).reshape(rows, int(np.prod(shape)))
    return TargetRows(doubles(np.concatenate([positions, columns], axis=1), name), task_index(task or own_task), form)
