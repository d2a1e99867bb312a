"""Explaining wrong forward kinematics: which simple change to the robot would make it the student's."""
from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from .._arrays import Array
from ..robot import Robot
from .geometry import rotation_gap
from .report import in_words, numbers_text

Diagnosis = tuple[str, str, str, int | None]  # the kind, the title, the advice and the joint


@dataclass(frozen=True, eq=False)
class Model:
    """A student's function, and the poses that it gave for the rows of `q`."""

    robot: Robot
    pose_at: Callable[[Array], Array]
    q: Array
    poses: Array
    tolerance: float

    @property
    def has_rotation(self) -> bool:
        return bool(self.poses[:, :3, :3].any())

    def gaps(self, A: Array, B: Array) -> Array:
        """Between poses, in arm sizes or radians."""
        lengths = np.linalg.norm(A[..., :3, 3] - B[..., :3, 3], axis=-1) / self.robot.size
        return np.asarray(np.maximum(lengths, rotation_gap(A, B)) if self.has_rotation else lengths)

    def errors(self) -> Array:
        return self.gaps(self.poses, self.robot.fk(self.q))

    def matches(self, poses: Array) -> bool:
        return bool(self.gaps(self.poses, poses).max() <= 10 * self.tolerance)


def _of_the_whole(model: Model) -> Iterator[Diagnosis]:
    robot, q, yours = model.robot, model.q, model.poses
    right = robot.fk(q)
    if model.matches(robot.fk(np.where(robot.prismatic, q, np.radians(q)))):
        yield "degrees", "It takes the angles to be degrees", "They are radians, so do not convert them.", None
    for scale, unit in ((100, "centimetres"), (1000, "millimetres"), (1 / 0.0254, "inches")):
        scaled = yours.copy()
        scaled[:, :3, 3] /= scale
        if model.gaps(scaled, right).max() <= 10 * model.tolerance:
            yield "units", f"The position is in {unit}", "Give the lengths in metres.", None
    if robot.dof > 1 and not robot.prismatic.any() and model.matches(robot.fk(np.diff(q, axis=1, prepend=0))):
        yield ("absolute-angle", "It measures each angle from the base",
               "Each joint turns from the link before it, so a link's direction is the sum of the angles so far.", None)
    if np.abs(yours[:, [1, 0, 2], 3] - right[:, :3, 3]).max() <= 10 * model.tolerance * robot.size:
        yield "order", "It has x and y exchanged", "At zero, a link lies along x. So x goes with the cosine, and y with the sine.", None
    if not model.has_rotation:
        return
    if model.matches(np.linalg.inv(right)):
        yield "inverse", "It gives the base's pose in the tool's frame", "That is the inverse. Multiply from base to tip.", None
    if model.matches(np.swapaxes(right, 1, 2)) or np.allclose(yours, np.swapaxes(right, 1, 2), atol=1e-5):
        yield "transposed", "The matrix is transposed", "The position belongs in the last column.", None
    turned = right.copy()
    turned[:, :3, :3] = np.swapaxes(right[:, :3, :3], 1, 2)
    if model.matches(turned):
        yield "transposed", "The rotation is transposed", "Its columns are the tool's axes, seen from the base.", None
    R = yours[:, :3, :3]
    if np.abs(np.swapaxes(R, 1, 2) @ R - np.eye(3)).max() > 1e-2 or np.linalg.det(R).min() < 0:
        yield ("not-a-rotation", "The 3 × 3 part is not a rotation",
               "Its columns must be of unit length, square to each other, and right-handed. Check each sign in a link's "
               "matrix, and that you multiply matrices with @, not *.", None)


def _of_the_joints(model: Model) -> Iterator[Diagnosis]:
    robot, q = model.robot, model.q
    zero = "Compare where your drawing has it at zero, and which way it moves, with the robot's own frames."
    for size in range(1, robot.dof + 1 if robot.dof <= 7 else 3):
        for joints in itertools.combinations(range(robot.dof), size):
            if model.matches(robot.fk(q * np.where(np.isin(range(robot.dof), joints), -1, 1))):
                yield ("sign", f"Joint{'s' * (size > 1)} {in_words(j + 1 for j in joints)} move{'s' * (size == 1)} the wrong way",
                       "A positive angle turns anticlockwise about the joint's axis. Check the signs of the sines, and "
                       "of the twists before it.", joints[0])
    for j, sign in itertools.product(range(robot.dof), (1, -1)):
        # Narrow in on the offset that fits a few configurations best, and then try it on all.
        moved = q.copy()
        moved[:, j] *= sign
        step = np.eye(robot.dof)[j]
        offset, span = 0.0, robot.size if robot.prismatic[j] else np.pi
        for _ in range(9):
            offsets = offset + np.linspace(-span, span, 41)
            gaps = model.gaps(model.poses[:4], robot.fk(moved[:4] + offsets[:, None, None] * step))
            offset, span = float(offsets[np.argmin(gaps.sum(axis=1))]), span / 15
        if model.matches(robot.fk(moved + offset * step)):
            amount = f"{offset:.4g} m" if robot.prismatic[j] else f"{np.degrees(offset):.4g}°"
            yield "offset", f"Joint {j + 1} {'is reversed, and ' * (sign < 0)}has an extra offset of {amount}", zero, j


def _transform_text(T: Array, size: float) -> str:
    angle = float(np.degrees(rotation_gap(T, np.eye(4))))
    return in_words([f"shifted by {numbers_text(T[:3, 3])} m"] * bool(np.linalg.norm(T[:3, 3]) > 1e-7 * size or angle <= 1e-4)
                    + [f"turned by {angle:.4g}°"] * (angle > 1e-4))


def _of_the_ends(model: Model) -> Iterator[Diagnosis]:
    right, yours = model.robot.fk(model.q), model.poses.copy()
    if not model.has_rotation:
        yours[:, :3, :3] = right[:, :3, :3]
    T_tool_yours, T_base_shift = np.linalg.inv(right[0]) @ yours[0], yours[0] @ np.linalg.inv(right[0])
    if model.matches(right @ T_tool_yours):
        yield ("tool", f"The tool's frame is {_transform_text(T_tool_yours, model.robot.size)}, in its own axes",
               "Every joint is right. Check the last link's length, and the fixed transform after the last joint.", None)
    if model.matches(T_base_shift @ right):
        yield ("base", f"The base's frame is {_transform_text(T_base_shift, model.robot.size)}",
               "Every joint is right. Check the height of the first joint, and the fixed transform before it.", None)


def _of_the_orientation(model: Model) -> Iterator[Diagnosis]:
    gaps = model.poses[:, :3, 3] - model.robot.fk(model.q)[:, :3, 3]
    if model.robot.plane is not None and np.abs(gaps).max() <= 10 * model.tolerance * model.robot.size:
        yield ("orientation", "The position is right, but the tool's direction is wrong",
               "In a plane, the tool's angle is the sum of the angles of every revolute joint, in radians.", None)


def _of_the_links(model: Model) -> Iterator[Diagnosis]:
    """Moves one joint at a time from zero. The tool then screws about that joint's axis, wherever the tool is."""
    robot = model.robot
    q = np.vstack([np.zeros(robot.dof), np.diag(np.where(robot.prismatic, 0.3 * robot.size, 1.0))])
    yours, right = np.array([model.pose_at(row) for row in q]), robot.fk(q)
    if not np.isfinite(yours).all():
        return
    if not model.has_rotation:
        # A joint swings everything beyond it, so the last one that moves the tool wrongly has the wrong link after it.
        differ = model.gaps(np.subtract(yours[1:], yours[0]), np.subtract(right[1:], right[0])) > 10 * model.tolerance
        if differ.any():
            j = int(np.flatnonzero(differ)[-1])
            yield ("link", f"The tool is in the wrong place as seen from joint {j + 1}",
                   "It moves rightly with each joint after that one. " * (j + 1 < robot.dof)
                   + f"Check the length and the direction of the link after joint {j + 1}.", j)
        return
    your_screws, screws = np.matmul(yours[1:], np.linalg.pinv(yours[0])), right[1:] @ np.linalg.inv(right[0])
    for j in np.flatnonzero(model.gaps(your_screws, screws) > 10 * model.tolerance).tolist():
        is_tilted = rotation_gap(your_screws[j], screws[j]) > 10 * model.tolerance or robot.prismatic[j]
        before = f"joint {j}" if j else "the base"
        yield ("link", f"The axis of joint {j + 1} {'points the wrong way' if is_tilted else 'is in the wrong place'}",
               "The joints before it are right. " * (j > 0) + f"Check the {'twist α and the offset θ' if is_tilted else 'lengths a and d'} "
               f"between {before} and joint {j + 1}, the order of the product, and whether your table is standard or modified DH.", j)


def diagnose(model: Model) -> Diagnosis:
    """The simplest explanation that holds for every configuration."""
    errors = model.errors()
    if errors.max() < 3e-4:
        return ("imprecise", f"The poses are nearly right, but are off by up to {errors.max():.2g} arm sizes or radians",
                "Look for a rounded length, a rounded π or a rounded result.", None)
    if np.mean(errors > model.tolerance) < 0.9:
        return ("wrong", "It is right for some configurations, and wrong for others",
                "Look for a square root, an acos or an atan that loses a sign. Sines and cosines of the joints are enough.", None)
    return next(itertools.chain(_of_the_whole(model), _of_the_joints(model), _of_the_ends(model),
                                _of_the_orientation(model), _of_the_links(model)),
                ("wrong", "It is right for each joint alone, but not for several at once",
                 "Multiply the links' matrices in order from base to tip, and check each sum of angles.", None))
