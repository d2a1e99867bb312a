"""A robot, and everything that can be asked of it."""
from __future__ import annotations

import operator
import os
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arrays import Array, doubles, index_among, listed, number, pose_numbers, read_only, shaped
from ._targets import TASKS, Orientation, Task, target_rows, task_index
from .answers import Answer, Violation
from .batch import Batch
from .derivation import Derivation
from .errors import InputError, RobotWarning
from .motion import Motion
from .obstacles import Obstacle
from .pictures import Viewable

Convention = Literal["standard", "modified"]
Tolerance = float | tuple[float, float]


@dataclass(frozen=True, eq=False)
class Dexterity:
    """How freely the tool moves, judged on the rows of the geometric Jacobian that the robot's own task constrains."""

    singular_values: Array
    manipulability: float
    """Yoshikawa's: the product of the singular values."""
    condition_number: float
    clearance: float
    """The least singular value over the greatest, with lengths in arm sizes. It is 0 at a singularity."""
    singular: bool


class Robot(Viewable):
    """A serial chain, a whole body or a closed chain. It never changes, and any number of threads may use it.

    `source` is a preset's name, or any file, folder or zip that the commands open: URDF, xacro, MJCF, a skeleton, a
    scene, a DH table or a screw list. `base` and `tip` name the links at a chain's ends. `whole` takes the robot as
    a body, with a target on each limb. `arguments` are a xacro's, and `convention` is for a DH table that does not say.
    """

    def __init__(self, source: str | os.PathLike[str], base: str | None = None, tip: str | None = None, *,
                 whole: bool = False, arguments: Mapping[str, object] | None = None,
                 convention: Convention | None = None) -> None:
        values = {name: str(value) for name, value in (arguments or {}).items()}
        self._take(_core.Kinematics.open(
            _core.Source(os.fsencode(source), None, base or "", tip or "", values, convention or "", whole)))
        self._warn()

    def _take(self, core: _core.Kinematics) -> None:
        about = core.describe()
        names, prismatic, periodic, limits = zip(*about["joints"])
        self._core = core
        self._periodic: NDArray[np.bool_] = np.array(periodic)
        self._last_link: Array = np.array(about["last_link"])
        self._deviation: float = about["deviation"]
        self.name: str = about["name"]
        self.kind: str = ("chain", "body", "closed chain")[about["kind"]]
        self.joint_names: tuple[str, ...] = names
        """The independent joints, from base to tip. For a closed chain they are the motors."""
        self.dof: int = len(names)
        self.prismatic: NDArray[np.bool_] = read_only(np.array(prismatic))
        self.limits: Array = read_only(np.array([each or (-np.inf, np.inf) for each in limits]))
        """A row for each joint, with its least and greatest value. They are infinite if it has none."""
        self.limits_on: bool = about["limits_on"]
        self.link_names: tuple[str, ...] = tuple(about["links"])
        self.base: str = about["base"]
        self.tip: str = about["tip"]
        self.q: Array = read_only(np.array(about["q"]))
        """The robot's own configuration, which stands in wherever `q` or `near` is left out."""
        self.task: Task = TASKS[about["task"]]
        """The most that its joints can match."""
        self.size: float = about["size"]
        """The length that tolerances scale with."""
        self.plane: Array | None = read_only(np.reshape(about["plane"], (4, 4))) if about["plane"] else None
        """For a planar robot: a pose whose x and y span its plane."""
        self.structure: str = about["structure"]
        """What is special about its axes, and how it is solved."""
        self.notes: tuple[str, ...] = tuple(about["notes"])
        """What was assumed in reading it."""
        self.warnings: tuple[str, ...] = tuple(about["warnings"])

    def _warn(self, known: Sequence[str] = ()) -> Robot:
        if new := [warning for warning in self.warnings if warning not in known]:
            more = f" (and {len(new) - 1} more in the robot's `warnings`)" if len(new) > 1 else ""
            warnings.warn(new[0] + more, RobotWarning, stacklevel=3)
        return self

    @staticmethod
    def _of(core: _core.Kinematics) -> Robot:
        robot = Robot.__new__(Robot)
        robot._take(core)
        return robot

    @staticmethod
    def from_text(text: str | bytes, name: str = "text", base: str | None = None, tip: str | None = None) -> Robot:
        """A robot from what its file would hold. Messages call it `name`, whose extension may give the format."""
        source = _core.Source(os.fsencode(name), text, base or "", tip or "", {}, "", False)
        return Robot._of(_core.Kinematics.open(source))._warn()

    @staticmethod
    def from_dh(*, a: ArrayLike | None = None, alpha: ArrayLike | None = None, d: ArrayLike | None = None,
                theta: ArrayLike | None = None, joints: str | None = None, limits: ArrayLike | None = None,
                convention: Convention = "standard") -> Robot:
        """An arm from the columns of its Denavit–Hartenberg table. A column that is left out is zero.

        `joints` has an R or a P for each row, and is all R if it is left out. A joint's value is added to its `theta`,
        or if it slides to its `d`. `limits` has a least and a greatest value for each joint, or ±inf for none.
        """
        given = {"a": a, "alpha": alpha, "d": d, "theta": theta}
        rows = max((doubles(column, name).size for name, column in given.items() if column is not None), default=0)
        if rows == 0:
            raise InputError("a DH table needs a column with a row for each joint, as in a=[1, 1]")
        columns = [listed(np.zeros(rows) if column is None else shaped(column, name, rows)) for name, column in given.items()]
        for name, angles in (("alpha", columns[1]), ("theta", columns[3])):
            if (largest := max(abs(angle) for angle in angles)) > 2 * np.pi + 1e-3:
                raise InputError(f"{name} has {largest:g}, which is more than a full turn in radians. For degrees, use np.radians")
        kinds = "R" * rows if joints is None else "".join(joints).upper()
        if len(kinds) != rows or kinds.strip("RP"):
            raise InputError(f"joints needs an R or a P for each of the {rows} rows, but is {joints!r}")
        ranges = [None] * rows if limits is None else [
            None if each == [-np.inf, np.inf] else each for each in shaped(limits, "limits", rows, 2).tolist()]
        table = [_core.DhRow(length, twist, offset, angle, kind == "P", each)
                 for length, twist, offset, angle, kind, each in zip(*columns, kinds, ranges)]
        modified = index_among(convention, ("standard", "modified"), "convention") == 1
        return Robot._of(_core.Kinematics.from_dh(table, modified))._warn()

    @staticmethod
    def from_screws(M: ArrayLike, screws: ArrayLike, frame: Literal["space", "body"] = "space") -> Robot:
        """An arm from its home pose and its screw axes (ω, v), which are the columns of a 6 × n array.

        That is Lynch and Park's `Slist`, or with `frame="body"` their `Blist`.
        """
        columns = doubles(screws, "screws")
        if columns.ndim != 2 or len(columns) != 6:
            raise InputError(f"screws is 6 × n, with a column (ω, v) for each joint, but its shape is {columns.shape}")
        in_body = index_among(frame, ("space", "body"), "frame") == 1
        return Robot._of(_core.Kinematics.from_screws(listed(shaped(M, "M", 4, 4)), columns.T.tolist(), in_body))._warn()

    def __repr__(self) -> str:
        return f"<iklab.Robot {self.name!r}: a {self.kind} with {self.dof} joints, from {self.base!r} to {self.tip!r}>"

    def __reduce__(self) -> tuple[Callable[..., Robot], tuple[bytes, str]]:
        return Robot.from_text, (self._scene(), "robot.iklab")

    def _scene(self) -> bytes:
        return self._core.exported("iklab", b"")[0]

    def _configurations(self, q: ArrayLike | None, what: str = "q") -> Array:
        array = self.q if q is None else doubles(q, what)
        if array.shape[-1:] != (self.dof,):
            raise InputError(f"{what} needs {self.dof} joint values ({', '.join(self.joint_names)}), "
                             f"but its shape is {array.shape}")
        return array

    def _configuration(self, q: ArrayLike | None, what: str = "q") -> list[float]:
        return listed(shaped(self._configurations(q, what), what, self.dof))

    def _aimed(self, targets: list[_core.Target], q: ArrayLike | None) -> Robot:
        return Robot._of(self._core.aimed(targets, [] if q is None else self._configuration(q)))

    def random_q(self, count: int | None = None, seed: int | None = None) -> Array:
        """A random configuration, or `count` of them as rows. They are within the limits, while those are on."""
        reach = np.where(self.prismatic, self.size, np.pi)
        is_bounded = np.isfinite(self.limits[:, 0]) & (self.limits_on | ~self._periodic)
        low, high = np.where(is_bounded, self.limits.T, [-reach, reach])
        return np.random.default_rng(seed).uniform(low, high, self.dof if count is None else (count, self.dof))

    # Forward kinematics.

    def fk(self, q: ArrayLike | None = None) -> Array:
        """The tool's 4 × 4 pose. For an array of configurations, (…, n), it gives (…, 4, 4) and uses every core."""
        joints = self._configurations(q)
        poses = np.empty((*joints.shape[:-1], 4, 4))
        self._core.forward_all(joints.reshape(-1, self.dof), poses.reshape(-1, 16))
        return poses

    def link_poses(self, q: ArrayLike | None = None) -> dict[str, Array]:
        """Each link's 4 × 4 pose, by its name."""
        return {name: np.reshape(T, (4, 4)) for name, T in self._core.link_poses(self._configuration(q)).items()}

    def assembly_modes(self, q: ArrayLike | None = None) -> dict[str, Array]:
        """Every pose that a closed chain's tool can have with its motors at `q`, by the mode's name."""
        return {name: np.reshape(T, (4, 4)) for name, T in self._core.assembly_modes(self._configuration(q)).items()}

    def jacobian(self, q: ArrayLike | None = None, kind: Literal["geometric", "analytic", "space", "body"] = "geometric",
                 *, euler: str | None = None, frame: str | int | None = None) -> Array:
        """A chain's 6 × n Jacobian, or (…, 6, n) for an array of configurations. The torques for a wrench are `J.T @ F`.

        "geometric" is at the tool point in the base's axes, and "analytic" has the rates of the Euler angles of
        `euler`, ZYZ if that is left out. Both have the linear rows first. "space" and "body" are Lynch and Park's, with
        the angular rows first. For "geometric" and "space", `frame` may be "tool" or a DH frame's number.
        """
        joints = self._configurations(q)
        jacobians = np.empty((*joints.shape[:-1], 6, self.dof))
        self._core.jacobian_all(joints.reshape(-1, self.dof), kind, euler or "", "" if frame is None else str(frame),
                                jacobians.reshape(-1, 6 * self.dof))
        return jacobians

    def dexterity(self, q: ArrayLike | None = None) -> Dexterity:
        """A chain's singular values, manipulability and condition number."""
        values, manipulability, condition, clearance, singular = self._core.dexterity(self._configuration(q))
        return Dexterity(np.array(values), manipulability, condition, clearance, singular)

    # Inverse kinematics.

    def _joint_name(self, joint: str | int) -> str:
        if isinstance(joint, str):
            return joint
        if not -self.dof <= operator.index(joint) < self.dof:
            raise InputError(f"there is no joint {joint}; they count from 0 to {self.dof - 1}")
        return self.joint_names[joint]

    def _tolerance(self, tolerance: Tolerance | None) -> list[float] | None:
        if tolerance is None:
            return None
        values = doubles(tolerance, "tolerance")
        return listed(shaped(values, "tolerance", 2)) if values.ndim else [float(values), float(values) / (0.1 * self.size)]

    def ik(self, target: ArrayLike | Mapping[str, ArrayLike], *, task: Task | None = None, near: ArrayLike | None = None,
           lock: Mapping[str, float] | Mapping[int, float] | None = None, tolerance: Tolerance | None = None,
           method: str | None = None, steps: int | None = None, step_size: float | None = None,
           damping: float | None = None, **orientation: Orientation) -> Answer:
        """Every configuration that reaches the target, each with its branch's name.

        Args:
            target: A 4 × 4 pose; or x, y, z; or x, y in a planar robot's plane. A body also takes a dictionary from
                links' names to those. A number counts as rounded to the digits that spell it.
            orientation: Beside a position, one of `phi` (the heading), `elevation`, `axis` (the tool's z), `rpy`,
                `quat` (w first), `rotvec`, `rotation` (3 × 3) and `euler=("ZYZ", angles)`.
            task: The part of a whole orientation that counts, such as "position" or `robot.task`. Otherwise all does.
            near: Where the arm is. It decides whole turns, redundant joints, a family's member, and where a method starts.
            lock: Joints that keep these values, by name or by index.
            tolerance: A length, or a length and an angle: every branch that comes this close is listed. With 0, only
                exact solutions are.
            method: "search" for one allowed solution; or one of `iklab.methods()`, which is run once from `near` with
                `steps`, `step_size` and `damping`, and whose `iterates` are kept.
        """
        if isinstance(target, Mapping):
            if orientation or any(each is not None for each in (near, lock, tolerance, method, steps, step_size, damping)):
                raise InputError("a dictionary of targets takes no option but task")
            targets = [target_rows(goal, task, {}, many=False).one(link) for link, goal in target.items()]
            return Answer(self, targets, self._core.solve_body(targets))
        one = target_rows(target, task, orientation, many=False).one()
        locks = {self._joint_name(joint): number(value, "a locked joint's value") for joint, value in (lock or {}).items()}
        options = _core.Options([] if near is None else self._configuration(near, "near"), locks, self._tolerance(tolerance),
                                method or "", None if steps is None else max(0, min(operator.index(steps), 1 << 30)),
                                None if step_size is None else number(step_size, "step_size"),
                                None if damping is None else number(damping, "damping"))
        return Answer(self, [one], self._core.solve(one, options))

    def ik_batch(self, targets: ArrayLike, *, task: Task | None = None, near: ArrayLike | None = None,
                 lock: Mapping[str, ArrayLike] | Mapping[int, ArrayLike] | None = None, tolerance: Tolerance | None = None,
                 method: Literal["search"] | None = None, **orientation: Orientation) -> Batch:
        """`ik` for many targets of a chain: (N, 4, 4) poses, or (N, 3) or (N, 2) positions.

        An orientation, `near` and a locked joint's value may each be one for all targets, or one for each. It uses
        every core, lets other Python threads run, and stops on Ctrl+C.
        """
        rows = target_rows(targets, task, orientation, many=True)
        count = len(rows.numbers)
        values = {self._joint_name(joint): doubles(value, "a locked joint's value") for joint, value in (lock or {}).items()}
        fixed = {name: float(value) for name, value in values.items() if value.ndim == 0}
        varying = {name: shaped(value, f"the values of {name!r}", count).reshape(count, 1)
                   for name, value in values.items() if value.ndim}
        nears = None if near is None else self._configurations(near, "near")
        one_near = listed(nears) if nears is not None and nears.ndim == 1 else []
        each_near = None if nears is None or one_near else shaped(nears, "near", count, self.dof)
        options = _core.Options(one_near, fixed, self._tolerance(tolerance), method or "", None, None, None)
        columns = self._core.solve_all(rows.numbers, rows.task, rows.form, options, each_near, varying)
        return Batch(columns, self.dof, self.limits_on)

    def follow(self, targets: ArrayLike, *, task: Task | None = None, near: ArrayLike | None = None,
               branch: str | None = None, joint_moves: bool = False, speed: float | None = None,
               **orientation: Orientation) -> Motion:
        """One continuous joint path along straight lines through the targets, which are given as for `ik_batch`.

        It starts on `branch`, or on the branch nearest to `near` that can follow the whole path. With `joint_moves`
        the joints go steadily from each target to the next, and the tool leaves the line. `speed` is the tool's.
        """
        rows = target_rows(targets, task, orientation, many=True)
        if speed is not None and not number(speed, "speed") > 0:
            raise InputError("the tool's speed must be above zero")
        fields = self._core.follow(rows.numbers, rows.task, rows.form, [] if near is None else self._configuration(near, "near"),
                                   branch or "", joint_moves, speed or 0.0)
        return Motion(Robot._of(fields["robot"]), fields)

    # Limits and collisions.

    def violations(self, q: ArrayLike | None = None) -> list[Violation]:
        """What keeps `q` from being allowed: each broken limit, while limits are on, and the deepest collision."""
        return [Violation(*broken) for broken in self._core.violations(self._configuration(q))]

    def clearance(self, q: ArrayLike | None = None) -> float:
        """The least gap to an obstacle. It is negative in a collision, and infinite with nothing to collide with."""
        return self._core.clearance(self._configuration(q))

    # Each of these gives another robot.

    def with_obstacles(self, *obstacles: Obstacle | Iterable[Obstacle], self_collision: bool = False) -> Robot:
        """The robot among these obstacles, in place of any that it had."""
        every = [each for given in obstacles for each in (given if isinstance(given, Iterable) else [given])]
        if not all(isinstance(each, Obstacle) for each in every):
            raise InputError("an obstacle is an iklab.Sphere, Box, Capsule or Floor")
        return Robot._of(self._core.with_obstacles([each._for_core() for each in every], self_collision))._warn(self.warnings)

    def with_limits(self, on: bool = True) -> Robot:
        """The robot with its joint limits switched on or off."""
        return Robot._of(self._core.with_limits(on))

    def with_tool(self, offset: ArrayLike) -> Robot:
        """The robot with its tool at this x, y, z or 4 × 4 pose, in the frame of the present one."""
        return Robot._of(self._core.with_tool(pose_numbers(offset, "a tool's offset")))

    def posed(self, q: ArrayLike) -> Robot:
        """The robot with this as its own configuration, as in `robot.posed(q).show()`."""
        return Robot._of(self._core.posed(self._configuration(q)))

    # Symbols and files.

    def derive(self, task: Task | None = None) -> Derivation:
        """The pose, the Jacobian, its determinant and the inverse as SymPy expressions, for `task` or the robot's own."""
        index = None if task is None else task_index(task)
        return Derivation(self._core.derivation_json(index), lambda: self._core.derivation_text(index))

    def export(self, path: str | os.PathLike[str], format: str | None = None) -> None:
        """Writes the robot in a format of `iklab export`, such as "urdf" or "dh". Otherwise the extension chooses."""
        content, remarks = self._core.exported(format or "", os.fsencode(path))
        for remark in remarks:
            warnings.warn(remark, RobotWarning, stacklevel=2)
        Path(path).write_bytes(content)
