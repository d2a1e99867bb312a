"""A robot's kinematics as SymPy expressions."""
from __future__ import annotations

import importlib
import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from .errors import RobotError

Expression = Any  # SymPy has no type annotations


@dataclass(frozen=True)
class SymbolicBranch:
    """One branch of the inverse, as a student would work it out."""

    branch: str
    steps: tuple[tuple[Expression, Expression], ...]
    """Each is a symbol and its formula, which may use the symbols before it."""
    variables: tuple[Expression, ...]

    @property
    def q(self) -> list[Expression]:
        """Each joint in terms of the target and the lengths alone. For six joints these are very long."""
        known: dict[Expression, Expression] = {}
        for symbol, formula in self.steps:
            known[symbol] = formula.xreplace(known)
        return [known.get(variable, variable) for variable in self.variables]


class Derivation:
    """What `iklab derive` prints, as SymPy's matrices and expressions. Printing it gives that text.

    The symbols are plain, so `sympy.Symbol("q1")` is the same q1. The inverse is in px, py, pz, r11 to r33, phi and
    elevation.
    """

    def __init__(self, line: str, text: Callable[[], str]) -> None:
        try:
            sympy: Any = importlib.import_module("sympy")
        except ImportError as error:
            raise RobotError("a derivation needs SymPy: pip install sympy") from error

        def parsed(formula: str) -> Expression:
            # A length may be called E, I or gamma, which SymPy would take for its own.
            names = set(re.findall(r"(?<![\w.])[^\W\d]\w*\b(?!\()", formula)) - {"pi"}
            return sympy.parse_expr(formula, {name: sympy.Symbol(name) for name in names})

        def matrix(key: str) -> Expression:
            return sympy.Matrix([[parsed(entry) for entry in row] for row in fields[key]]) if fields.get(key) else None

        fields = json.loads(line)
        self._text = text
        self.task: str = fields["task"]
        self.variables: tuple[Expression, ...] = tuple(map(sympy.Symbol, fields["variables"]))
        self.constants: dict[Expression, float] = {sympy.Symbol(name): value for name, value in fields["constants"].items()}
        """Each length's symbol with its value, for `subs`."""
        self.fk: Expression = matrix("fk")
        """The tool's 4 × 4 pose. A closed chain has None."""
        self.jacobian: Expression = matrix("jacobian")
        """The 6 × n geometric Jacobian, linear rows first. A closed chain has `A` and `B` in its place."""
        self.A: Expression = matrix("A")
        self.B: Expression = matrix("B")
        self.det: Expression = parsed(fields["det"]) if fields.get("det") else None
        """Of the rows that the task constrains, or None if those are not square."""
        self.ik: list[SymbolicBranch] | None = fields["ik"] and [
            SymbolicBranch(each["branch"], tuple((sympy.Symbol(name), parsed(formula)) for name, formula in each["steps"]),
                           self.variables) for each in fields["ik"]]
        """None if there is no closed form."""
        self.held: tuple[Expression, ...] = tuple(map(sympy.Symbol, fields.get("held", ())))
        """The redundant joints, which `ik` takes as given."""
        self.notes: tuple[str, ...] = tuple(fields.get("notes", ()))

    def __repr__(self) -> str:
        return self._text()
