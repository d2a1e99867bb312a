"""Turning what a caller passes into arrays of doubles, with a clear error for anything else."""
from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import InputError

Array = NDArray[np.float64]


def doubles(value: object, what: str) -> Array:
    """`value` as a C-contiguous array. One that already is so is not copied."""
    try:
        array = np.asarray(value)
        if value is None or array.dtype.kind not in "fiuO":
            raise TypeError(f"it holds {'None' if value is None else array.dtype.name}")
        converted = np.asarray(array, dtype=np.float64, order="C")
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"{what} must be an array of real numbers: {error}") from None
    # A view gives the plain type code, which an array that names its byte order lacks.
    return converted.view(np.float64) if converted.flags.aligned else converted.copy().view(np.float64)


def shaped(value: object, what: str, *shape: int) -> Array:
    array = doubles(value, what)
    if array.shape != shape:
        raise InputError(f"{what} must have the shape {shape}, not {array.shape}" if shape else f"{what} is one number")
    return array


def number(value: object, what: str) -> float:
    return float(shaped(value, what))


def listed(array: Array) -> list[float]:
    values: list[float] = array.ravel().tolist()
    return values


def pose_numbers(value: ArrayLike, what: str) -> list[float]:
    """The 16 numbers of a pose that is given as a 4 × 4 matrix, or as a position alone."""
    array = doubles(value, what)
    if array.shape == (4, 4):
        return listed(array)
    if array.shape != (3,):
        raise InputError(f"{what} must be x, y, z or a 4 × 4 pose, but its shape is {array.shape}")
    T = np.eye(4)
    T[:3, 3] = array
    return listed(T)


def index_among(name: object, names: Sequence[str], what: str) -> int:
    if not isinstance(name, str) or name not in names:
        raise InputError(f"there is no {what} {name!r}; choose from {', '.join(names)}")
    return names.index(name)


def read_only(array: NDArray[Any]) -> NDArray[Any]:
    array.flags.writeable = False
    return array
