"""Calling a function that may be written in any of the usual ways, and may raise anything."""
from __future__ import annotations

import copy
import dis
import inspect
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from .._arrays import Array, listed, number
from ..errors import InputError
from ..robot import Robot

Function = Callable[..., object]


@dataclass(frozen=True)
class Raised:
    text: str
    """Its type, its message, and the line of the function that it came from."""
    is_arithmetic: bool
    """It is a division by zero, or a number outside the domain of one of `math`'s functions."""
    is_deliberate: bool
    """It came from a `raise` or an `assert`, which is one way to refuse a target, and not from arithmetic."""


def check_settings(robot: Robot, function: Function, count: int, tolerance: float) -> None:
    if not isinstance(robot, Robot) or not callable(function):
        raise InputError("a check takes an iklab.Robot, and then the function itself")
    if robot.kind != "chain":
        raise InputError(f"a check is for a serial chain, and this is a {robot.kind}")
    if count < 10 or not 0 < number(tolerance, "tolerance") < 1:
        raise InputError("a check needs a count of at least 10, and a tolerance between 0 and 1")


def subject_of(function: Function, robot: Robot) -> str:
    name = getattr(function, "__name__", "<>")
    return f"{'Your function' if name.startswith('<') else name}, for the robot “{robot.name}”"


def argument_layout(function: Function, parts: list[int], what: str) -> Callable[[Array], tuple[object, ...]]:
    """How the function takes numbers that come in parts of these sizes: as one array, part by part, or one by one."""
    try:
        parameters = list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):  # a compiled function may not say
        parameters = []
    needed = sum(each.default is each.empty and each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD)
                 for each in parameters)
    if needed <= 1:
        return lambda values: (values,)
    if needed == sum(parts):
        return lambda values: tuple(listed(values))
    if needed == len(parts):
        return lambda values: tuple(part if len(part) > 1 else float(part[0]) for part in np.split(values, np.cumsum(parts)[:-1]))
    raise InputError(f"the function needs {needed} arguments, but it is to be given {what}. "
                     "A lambda can supply the others, such as the links' lengths")


def call(function: Function, arguments: tuple[object, ...]) -> object:
    """What the function returns, or a `Raised`. It gets copies, which it may change."""
    try:
        with np.errstate(all="ignore"):
            result = function(*copy.deepcopy(arguments))
            return list(result) if inspect.isgenerator(result) else result
    except Exception as error:
        last = error.__traceback__
        while last is not None and last.tb_next is not None:
            last = last.tb_next
        assert last is not None
        frames = traceback.extract_tb(error.__traceback__)[1:]
        own = [frame for frame in frames if frame.filename == frames[0].filename]
        where = f", at {Path(own[-1].filename).name}:{own[-1].lineno}" + f": {own[-1].line}" * bool(own[-1].line) if own else ""
        is_raise = dis.opname[last.tb_frame.f_code.co_code[last.tb_lasti]] == "RAISE_VARARGS"
        is_domain_error = isinstance(error, ValueError) and str(error).startswith(("math domain", "expected a"))
        return Raised(f"{type(error).__name__}: {error}{where}", is_domain_error or isinstance(error, ArithmeticError), is_raise)
