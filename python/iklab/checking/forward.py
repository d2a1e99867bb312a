"""Testing a student's forward kinematics."""
from __future__ import annotations

import functools
from typing import Any

import numpy as np

from .._arrays import Array
from ..robot import Robot
from .calling import Function, Raised, argument_layout, call, check_settings, subject_of
from .geometry import allowance, rounding_notes
from .model_mistakes import Model, diagnose
from .report import Case, Finding, Report, numbers_text


def _as_pose(robot: Robot, result: Any, has_heading: bool) -> Array:
    """A result as a 4 × 4 pose. If it is only a position, the rotation is zero. It raises ValueError for anything else."""
    if isinstance(result, tuple) and sorted(np.size(part) for part in result) == [3, 9]:
        position, rotation = sorted(result, key=np.size)
        result = np.column_stack([rotation, np.ravel(position)])
    values = np.squeeze(np.array(getattr(result, "A", result), dtype=float))
    T = np.diag([0.0, 0, 0, 1])
    if values.shape in ((4, 4), (3, 4)):
        T[:len(values)] = values
    elif values.shape == (3,) and not has_heading:
        T[:3, 3] = values
    elif robot.plane is not None and values.shape in ((2,), (3,), (3, 3)):
        if values.shape == (3, 3):
            T[:2, :2], T[:2, 3], T[2, 2] = values[:2, :2], values[:2, 2], 1
        else:
            T[:2, 3] = values[:2]
        if values.shape == (3,):
            cos, sin = np.cos(values[2]), np.sin(values[2])
            T[:3, :3] = [[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]]
        T = robot.plane @ T
        if T[:3, :3].any():
            # A planar pose says only where the tool's x axis points. The rest of its frame is the robot's own.
            own = robot.plane[:3, :3].T @ robot.fk()[:3, :3]
            angle = np.arctan2(own[1, 0], own[0, 0])
            T[:3, :3] = T[:3, :3] @ np.array([[np.cos(angle), np.sin(angle), 0], [-np.sin(angle), np.cos(angle), 0], [0, 0, 1]]) @ own
    else:
        raise ValueError("this is no pose")
    return T


def check_fk(robot: Robot, function: Function, *, tolerance: float = 1e-6, count: int = 200, seed: int = 0) -> Report:
    """Tries your own forward kinematics on many configurations, and says which joint, link or frame is wrong.

    Args:
        function: It takes q in radians and metres, as one array or as an argument for each joint. It returns a 4 × 4
            pose, or a rotation and a position, or x, y, z. For a planar arm it may also return x, y, or x, y, phi, or a
            3 × 3 pose.
        tolerance: The error that is still right, in arm sizes and radians.
        count: How many random configurations to try. Some with every angle at a multiple of 90° are added.
    """
    check_settings(robot, function, count, tolerance)
    layout = argument_layout(function, [robot.dof], f"{robot.dof} joint values")
    random = robot.with_limits(False).random_q(count, seed)
    quarters = np.where(robot.prismatic, random, np.round(random / (np.pi / 2)) * (np.pi / 2))[:count // 10]
    configurations = np.concatenate([random, np.zeros((1, robot.dof)), quarters])
    results = [call(function, layout(q)) for q in configurations]
    # Of a planar arm's three numbers, a z stays the same and a heading does not.
    thirds = [third for each in results if (third := _last_of_three(each)) is not None]
    has_heading = robot.plane is not None and abs(robot.plane[2, 2]) > 0.99 and bool(thirds) and np.ptp(thirds) > 1e-3

    def pose_at(q: Array) -> Array:
        try:
            return _as_pose(robot, call(function, layout(q)), has_heading)
        except (TypeError, ValueError):
            return np.full((4, 4), np.nan)

    def case(q: Array, yours: str) -> Case:
        text = f"Joints: {numbers_text(q)}\nYours:  {yours}\nRight:  {_pose_text(robot.fk(q))}"
        return Case(layout(q), text, functools.partial(robot.posed, q))

    failed: dict[str, list[Case]] = {"exception": [], "shape": [], "nan": []}
    readable = []
    for q, result in zip(configurations, results):
        try:
            T = _as_pose(robot, result, has_heading)
        except (TypeError, ValueError):
            raised = result.text if isinstance(result, Raised) else None
            failed["exception" if raised else "shape"].append(case(q, raised or repr(result)[:200]))
            continue
        if np.isfinite(T).all():
            readable.append((q, T))
        else:
            failed["nan"].append(case(q, _pose_text(T)))
    words = {"exception": ("It raises an exception", "The line is given below. The case's `arguments` repeat the call."),
             "shape": ("The result is not a pose", "Return a 4 × 4 array, or the tool's x, y and z."),
             "nan": ("It returns NaN", "Forward kinematics needs only sums and products of sines and cosines, and no division.")}
    findings = [Finding(kind, *words[kind], cases) for kind, cases in failed.items() if cases]
    # A transposed pose has its position there, and is told so below.
    if askew := [case(q, f"a last row of {numbers_text(T[3])}") for q, T in readable
                 if np.abs(T[3] - [0, 0, 0, 1]).max() > tolerance and T[:3, 3].any()]:
        findings.append(Finding("last-row", "The last row is not 0 0 0 1",
                                "A product with such a matrix goes wrong. Start from np.eye(4), not from np.zeros.", askew))
    notes = rounding_notes(robot, tolerance)
    if readable:
        model = Model(robot, pose_at, np.array([q for q, _ in readable]), np.array([T for _, T in readable]),
                      allowance(robot, tolerance))
        if wrong := [case(q, _pose_text(T)) for (q, T), error in zip(readable, model.errors()) if error > model.tolerance]:
            kind, title, advice, joint = diagnose(model)
            findings.append(Finding(kind, title, advice, wrong, joint))
        if not model.has_rotation:
            notes.append("The function gives only a position, so no orientation was tested.")
    return Report(subject_of(function, robot), len(configurations), findings, notes)


def _last_of_three(result: Any) -> float | None:
    try:
        return float(np.array(result, dtype=float).reshape(3)[2])
    except (TypeError, ValueError):
        return None


def _pose_text(T: Array) -> str:
    return f"position {numbers_text(T[:3, 3])}" + f", rotation by rows {numbers_text(T[:3, :3])}" * bool(T[:3, :3].any())
