"""What iklab raises. A target that is out of reach is no error: its answer says so."""


class Error(Exception):
    """Any of iklab's errors."""


class InputError(Error, ValueError):
    """An argument makes no sense, such as a wrong shape, a NaN, an unknown name or a matrix that is no rotation."""


class RobotError(Error, RuntimeError):
    """A robot cannot be opened, or cannot do what is asked of it."""


class RobotWarning(UserWarning):
    """Something is wrong with a robot's file or with an export, but iklab could go on."""
