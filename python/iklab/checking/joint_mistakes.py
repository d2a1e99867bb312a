"""Explaining wrong joint values by how they relate to the right ones, over many targets at once."""
from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

import numpy as np

from .._arrays import Array
from ..robot import Robot
from .geometry import joint_gaps, wrapped

_SAME = 1e-4  # radians or arm sizes; a chance agreement this close happens once in 30,000 times
_UNEXPLAINED = 3  # the cost of a joint that nothing explains, where a known mistake costs about 1


@dataclass(frozen=True)
class Mistake:
    """The function gives `scale * q[source] + offset` for a joint, plus the joints before it if `is_absolute`."""

    kind: str
    joint: int
    source: int
    scale: float = 1
    offset: float = 0
    is_absolute: bool = False

    def applied(self, right: Array) -> Array:
        values = right[:, :self.joint + 1].sum(axis=1) if self.is_absolute else right[:, self.source]
        return np.asarray(self.scale * values + self.offset)


@dataclass(frozen=True)
class Explanation:
    solution: int
    """The right solution that the answer was meant to be."""
    mistakes: list[Mistake]
    unexplained: list[int]


def _usual_mistakes(robot: Robot, j: int) -> list[Mistake]:
    mistakes = [Mistake("sign", j, j, -1)]
    if robot.prismatic[j]:
        return mistakes + [Mistake("units", j, j, scale) for scale in (100, 1000)]
    mistakes += [Mistake("half-turn", j, j, 1, np.pi), Mistake("supplement", j, j, -1, np.pi),
                 Mistake("units", j, j, 180 / np.pi)]
    mistakes += [Mistake("order", j, k) for k in range(robot.dof) if k != j]
    return mistakes + [Mistake("absolute-angle", j, j, is_absolute=True)] * (j > 0)


def _constant_offsets(robot: Robot, j: int, answers: list[tuple[Array, Array]]) -> list[Mistake]:
    """The constants by which the joint, or its negative, differs from a right value in most of the wrong answers."""
    def is_same(a: Array | float, b: Array | float) -> Array:
        difference = np.subtract(a, b)
        return np.asarray(np.abs(difference / robot.size if robot.prismatic[j] else wrapped(difference)) < _SAME)

    found = []
    owners = np.concatenate([np.full(len(right), index) for index, (_, right) in enumerate(answers)])
    for scale in (1, -1):
        differences = np.concatenate([q[j] - scale * right[:, j] for q, right in answers])
        tried = [0.0] if robot.prismatic[j] else [0.0, np.pi]  # those have names of their own
        for offset in differences[owners < 3].tolist():
            is_common = len(np.unique(owners[is_same(differences, offset)])) > max(4, 0.7 * len(answers))
            if is_common and not is_same(np.array(tried), offset).any():
                found.append(Mistake("offset", j, j, scale, offset if robot.prismatic[j] else float(wrapped(offset))))
                tried.append(offset)
    return found


def _explain(robot: Robot, answers: list[tuple[Array, Array]], prices: dict[Mistake, float]) -> list[Explanation]:
    """For each answer, the right solution that takes the least explaining. There is a row for each such pair."""
    q = np.concatenate([np.broadcast_to(given, solutions.shape) for given, solutions in answers])
    right = np.concatenate([solutions for _, solutions in answers])
    # Early joints weigh more, since later ones follow from them.
    cost = np.where(joint_gaps(robot, q, right) < _SAME, 0.0, _UNEXPLAINED + 0.1 * np.arange(robot.dof, 0, -1))
    chosen = np.full(cost.shape, -1)
    mistakes = list(prices)
    for index, mistake in enumerate(mistakes):
        j = mistake.joint
        gap = (q[:, j] - mistake.applied(right)) / mistake.scale
        fits = (np.abs(gap / robot.size if robot.prismatic[j] else wrapped(gap)) < _SAME) & (cost[:, j] > prices[mistake])
        cost[fits, j], chosen[fits, j] = prices[mistake], index
    explanations = []
    first = 0
    for _, solutions in answers:
        best = int(np.argmin(cost[first:first + len(solutions)].sum(axis=1)))
        explanations.append(Explanation(best, [mistakes[index] for index in chosen[first + best] if index >= 0],
                                        np.flatnonzero(cost[first + best] > _UNEXPLAINED).tolist()))
        first += len(solutions)
    return explanations


def explain_all(robot: Robot, answers: list[tuple[Array, Array]]) -> list[Explanation]:
    """For each wrong answer, which is given with the rows of the right ones."""
    costs = {mistake: 1.0 for j in range(robot.dof) for mistake in _usual_mistakes(robot, j)}
    costs.update((mistake, 1.05) for j in range(robot.dof) for mistake in _constant_offsets(robot, j, answers))
    counts = Counter(mistake for each in _explain(robot, answers, costs) for mistake in each.mistakes)
    # What is rare is chance. And a wrist with its outer joints both half a turn off is also the flipped wrist with the
    # wrong sign in the middle, so half turns that have been seen alone are preferred.
    common = {mistake: 0.45 if mistake.kind == "half-turn" else price for mistake, price in costs.items()
              if counts[mistake] > 0.05 * len(answers)}
    return _explain(robot, answers, common)


def describe(robot: Robot, mistake: Mistake, is_always: bool) -> tuple[str, str, str]:
    """Its kind, its title and the advice. `is_always` says that no answer is free of it."""
    joint = f"Joint {mistake.joint + 1}"
    zero = "Compare where your drawing has this joint at zero, and which way it turns, with the robot's own frames."
    if mistake.kind == "half-turn" and not is_always:
        return ("quadrant", f"{joint} is in the wrong quadrant: half a turn off, for some targets only",
                "That is what atan(y / x) does whenever x is negative, because the quotient has lost the signs. Use "
                "atan2(y, x). If you do, check whether both of its arguments change sign on the other branch.")
    if mistake.kind == "supplement" and not is_always:
        return ("quadrant", f"{joint} is in the wrong quadrant: π − q in place of q, for some targets only",
                "That is what asin does, since it gives only angles from −90° to 90°. Find the cosine too, and use atan2.")
    if mistake.kind == "sign" and not is_always:
        return ("sign", f"{joint} has the wrong sign, for some targets or branches only",
                "acos gives only angles from 0 to 180°, and a square root only one sign. Use atan2 with the sine too. "
                "If the sign is meant to choose the branch, the other joints must be worked out with the same choice.")
    if mistake.kind == "offset":
        size = f"{mistake.offset:.4g} m" if robot.prismatic[mistake.joint] else f"{np.degrees(mistake.offset):.4g}°"
        return "offset", f"{joint} {'is reversed, and ' * (mistake.scale < 0)}is off by a constant {size}", zero
    return (mistake.kind, *{
        "half-turn": (f"{joint} is half a turn off", "Both arguments of an atan2 may have the wrong sign. " + zero),
        "supplement": (f"{joint} is π − q in place of q",
                       "The law of cosines gives the triangle's inner angle, and the joint turns by the outer one. Or "
                       "the second argument of an atan2 has the wrong sign."),
        "sign": (f"{joint} has the wrong sign",
                 "It turns the other way in the robot, or it is paired with the other branch's values of the other joints."),
        "units": (f"{joint} is in the wrong unit: it is {mistake.scale:.4g} times too large", "Return radians and metres."),
        "order": (f"{joint} has the value of joint {mistake.source + 1}", "Return the joints in order, from base to tip."),
        "absolute-angle": (f"{joint} is measured from the base, and not from the link before it",
                           "A joint's angle is relative. Subtract the angles of the joints before it."),
    }[mistake.kind])
