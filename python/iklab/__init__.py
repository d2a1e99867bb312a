"""Inverse kinematics with every solution, named and checked.

    import iklab

    robot = iklab.Robot("puma560")
    T = robot.fk([0.3, 0.5, -0.4, 0.2, 0.7, 0.1])
    for solution in robot.ik(T):
        print(solution.branch, solution.q, solution.within_limits)

Lengths are metres, angles are radians, and poses are 4 × 4 arrays in the base link's frame.
"""
from . import _core
from .answers import Answer, Solution, Violation
from .batch import Batch
from .checking.forward import check_fk
from .checking.inverse import check_ik
from .checking.report import Case, Finding, Report
from .derivation import Derivation, SymbolicBranch
from .errors import Error, InputError, RobotError, RobotWarning
from .live import LiveView
from .motion import Motion
from .obstacles import Box, Capsule, Floor, Obstacle, Sphere
from .pictures import Picture
from .robot import Dexterity, Robot

__version__ = _core.version
__all__ = [
    "Answer", "Batch", "Box", "Capsule", "Case", "Derivation", "Dexterity", "Error", "Finding", "Floor", "InputError",
    "LiveView", "Motion", "Obstacle", "Picture", "Report", "Robot", "RobotError", "RobotWarning", "Solution", "Sphere",
    "SymbolicBranch", "Violation", "check_fk", "check_ik", "methods", "presets",
]


def presets() -> list[str]:
    """The names of the robots that come with iklab."""
    return _core.Kinematics.preset_names()


def methods() -> list[str]:
    """The names of the textbook's iterative methods, for `Robot.ik(method=…)`."""
    return _core.Kinematics.method_names()
