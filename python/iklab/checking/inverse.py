"""Testing a student's inverse kinematics."""
from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from .._arrays import Array
from .._targets import Task, task_index
from ..errors import InputError
from ..robot import Robot
from .attempts import Attempt
from .calling import Function, argument_layout, call, check_settings, subject_of
from .geometry import allowance, rounding_notes
from .joint_mistakes import Mistake, describe, explain_all
from .report import Case, Finding, Report, in_words
from .trials import Region, TaskSpace, make_trials

_NEAR_MISS = 3e-3  # arm sizes or radians: about what 3.14 in place of π costs

_PLACES: dict[Region, str] = {
    "ordinary": "for ordinary targets",
    "round": "where the joints are at multiples of 90°",
    "boundary": "at the boundary, where two branches meet",
    "singularity": "at a singularity, where a joint can take any value",
    "unreachable": "for targets that are out of reach",
}
_REMEDIES: dict[Region, str] = {
    "ordinary": "These targets are well within reach. Check the argument of each acos, asin and square root, and the test "
                "for reach. One branch may have no solution where another has.",
    "round": "A coordinate or a sine is zero there. Do not divide by it, and do not multiply by its sign.",
    "boundary": "A cosine is exactly ±1 there, and rounding can make it 1.0000000000000002. Refuse a target only if it "
                "is beyond that by more than about 1e-9, and clamp it before acos or the square root.",
    "singularity": "Both arguments of an atan2 are zero there, or a sine that you divide by is. Test for that, choose "
                   "any value for the free joint, such as 0, and solve for the others with it.",
    "unreachable": "Test whether the target is within reach before you use acos or a square root, and return an empty "
                   "list if it is not. Clamping alone hides the miss.",
}


def check_ik(robot: Robot, function: Function, *, task: Task | None = None, matrix: bool = False,
             every_branch: bool | None = None, limits: bool = False, nan_means_none: bool = False,
             tolerance: float = 1e-6, count: int = 200, seed: int = 0) -> Report:
    """Tries a function of your own on ordinary, singular and unreachable targets, and says where it is wrong.

    Args:
        function: It takes a target of the task, and returns a list of configurations in radians and metres. It may
            return one alone, with a flag of success if it likes, or a dictionary from branches' names to them. For a target out of reach it returns
            None or nothing, or raises an error of its own. A pose is a 4 × 4 array. Any other target is x, y, z (x, y
            for a planar arm), and then phi, the elevation or the tool's axis, as one array or as separate arguments.
        task: What the function solves for, if that is not `robot.task`.
        matrix: Give it a 4 × 4 pose, whatever the task.
        every_branch: Whether it must find them all. By default it must, unless it returns one configuration alone.
        limits: Whether an answer beyond a joint limit is a mistake. Leaving such answers out never is.
        nan_means_none: Take a row with NaN in it to say that a branch does not exist.
        tolerance: The error that is still right, in arm sizes and radians.
        count: How many ordinary targets to try. Singular and unreachable ones are added.
    """
    check_settings(robot, function, count, tolerance)
    space = TaskSpace(robot, task or robot.task)
    takes_matrix = matrix or task_index(space.task) == task_index("pose")
    given = "a 4 × 4 pose" if takes_matrix else in_words(space.names)
    layout = argument_layout(function, [1] if takes_matrix else space.parts, given)
    attempts = []
    for trial in make_trials(space, count, seed):
        arguments = layout(trial.T if takes_matrix else space.numbers(trial.T))
        attempts.append(Attempt(space, trial, arguments, call(function, arguments), allowance(robot, tolerance), nan_means_none))
    ordinary = [each for each in attempts if each.trial.region == "ordinary"]
    if not ordinary:
        raise InputError(f"this arm has no isolated, regular solutions for the task {space.task!r} to compare with")

    findings = [*_unreadable(robot, attempts), *_columns(robot, attempts), *_degrees(robot, attempts), *_wrong_joints(robot, ordinary)]
    # A solver that ever goes beyond a limit does not heed limits, so it has no reason to leave a branch out.
    beyond = [(each, q) for each in ordinary for q in each.right.values() if not _fits(robot, q)]
    only_allowed = limits or not beyond
    findings += _failures(robot, attempts, only_allowed, given, is_sound=not findings)
    notes = rounding_notes(robot, tolerance)
    if any(each.trial.expected.free_joints for each in ordinary):
        notes.append("The arm is redundant for this task, so any configuration that reaches the target was accepted.")
    elif every_branch or (every_branch is None and not all(each.is_bare for each in ordinary if len(each.given))):
        findings += [*_missed_branches(ordinary, only_allowed), *_wrong_names(ordinary)]
    elif any(len(each.trial.expected) > len(each.given) > 0 for each in ordinary):
        notes.append(f"The arm has up to {max(len(each.trial.expected) for each in ordinary)} solutions, and any one "
                     "was accepted. To ask for all of them, return a list, or pass every_branch=True.")
    if limits and beyond:
        cases = {each: each.case(q) for each, q in beyond}
        findings.append(Finding("limits", "Some answers are beyond a joint limit",
                                "They reach the target, but the robot cannot take them. Leave them out.", list(cases.values())))
    return Report(subject_of(function, robot), len(attempts), findings, notes)


def _fits(robot: Robot, q: Array) -> bool:
    """Whether some whole turn of each joint is within its limits."""
    low, high = robot.limits.T + [[-1e-6], [1e-6]]
    with np.errstate(invalid="ignore"):
        turned = np.where(robot._periodic & np.isfinite(low), low + (q - low) % (2 * np.pi), q)
    return bool(((low <= turned) & (turned <= high)).all())


def _unreadable(robot: Robot, attempts: list[Attempt]) -> Iterator[Finding]:
    if cases := [each.case() for each in attempts if each.unreadable]:
        yield Finding("shape", "The result is not a list of configurations",
                      f"Return a list with a row, not a column, for each solution. Each row has {robot.dof} numbers: {in_words(robot.joint_names)}.",
                      cases)


def _columns(robot: Robot, attempts: list[Attempt]) -> Iterator[Finding]:
    """With as many solutions as joints, a list for each joint looks like a list of solutions."""
    square = [each for each in attempts if each.given.shape == (robot.dof, robot.dof) and np.isfinite(each.given).all()]
    mended = [each for each in square if each.wrong and all(each.error(q) < _NEAR_MISS for q in each.given.T)]
    if len(mended) > len(square) / 2:
        yield Finding("transposed", "Each solution is a column", "Return a row for each solution. The rest of this report "
                      "takes the columns as the solutions.", [each.case() for each in mended])
        for each in square:
            each.given = each.given.T
            each.judge(each.given)


def _degrees(robot: Robot, attempts: list[Attempt]) -> Iterator[Finding]:
    """If the answers are degrees, they are taken as that from here on, so that other mistakes still show."""
    to_radians = np.where(robot.prismatic, 1, np.pi / 180)
    wrong = [(each, q) for each in attempts if each.trial.region == "ordinary" for q in each.wrong]
    right = sum(len(each.right) for each in attempts if each.trial.region == "ordinary")
    large = sum(np.abs(q[~robot.prismatic]).max(initial=0) > 4 * np.pi for _, q in wrong)
    mended = sum(each.error(q * to_radians) < _NEAR_MISS for each, q in wrong)
    all_large = sum(np.abs(q[~robot.prismatic]).min(initial=np.inf) > np.pi for _, q in wrong)
    if large > right and max(mended * 4, all_large * 2) > len(wrong):
        cases = {each: each.case(q) for each, q in wrong}
        yield Finding("degrees", "The angles are in degrees", "Return radians. The rest of this report takes them as degrees.",
                      list(cases.values()))
        for each in attempts:
            each.judge(each.given * to_radians)


def _wrong_joints(robot: Robot, ordinary: list[Attempt]) -> Iterator[Finding]:
    wrong = [(each, q) for each in ordinary for q in each.wrong]
    if not wrong:
        return
    errors = [each.error(q) for each, q in wrong]
    if np.quantile(errors, 0.9) < _NEAR_MISS:
        worst_first = sorted(zip(errors, wrong), key=lambda pair: -pair[0])
        cases: dict[Attempt, Case] = {}
        for _, (each, q) in worst_first:
            cases.setdefault(each, each.case(q))
        yield Finding("imprecise", f"The answers are nearly right, but miss by up to {max(errors):.2g} arm sizes or radians",
                      "Look for a rounded length, a rounded π or a rounded result. If the method is numerical, iterate "
                      "further, or pass a larger tolerance.", list(cases.values()))
        return
    explained: dict[Mistake, dict[Attempt, Case]] = defaultdict(dict)
    unexplained: dict[tuple[int, ...], dict[Attempt, Case]] = defaultdict(dict)
    counts: Counter[Mistake] = Counter()
    others: dict[Mistake, Counter[int]] = defaultdict(Counter)
    rights = [each.solutions_like(q) for each, q in wrong]
    for (each, q), right, why in zip(wrong, rights, explain_all(robot, [(q, right.q) for (_, q), right in zip(wrong, rights)])):
        case = each.case(q, right[why.solution])
        for mistake in why.mistakes:
            explained[mistake].setdefault(each, case)
            counts[mistake] += 1
            others[mistake].update(why.unexplained)
        if not why.unexplained:
            each.meant.append(right[why.solution])
        if not why.mistakes:
            unexplained[tuple(why.unexplained)].setdefault(each, case)
    answers = sum(len(each.right) + len(each.wrong) for each in ordinary)
    for mistake in sorted(explained, key=lambda each: (each.joint, -counts[each])):
        kind, title, advice = describe(robot, mistake, is_always=counts[mistake] > 0.9 * answers)
        if also := sorted(joint + 1 for joint, times in others[mistake].items() if times > counts[mistake] / 2):
            advice += f" Joint{'s' * (len(also) > 1)} {in_words(also)} then go{'es' * (len(also) == 1)} wrong too, perhaps only because of this."
        yield Finding(kind, title, advice, list(explained[mistake].values()), mistake.joint)
    if unexplained:
        yield _unexplained(robot, unexplained, is_redundant=bool(ordinary[0].trial.expected.free_joints))


def _unexplained(robot: Robot, groups: dict[tuple[int, ...], dict[Attempt, Case]], is_redundant: bool) -> Finding:
    joints = max(groups, key=lambda each: len(groups[each]))
    typical_first = dict(groups[joints])
    for group in groups.values():
        typical_first.update((each, case) for each, case in group.items() if each not in typical_first)
    cases = list(typical_first.values())
    if is_redundant or len(joints) in (0, robot.dof):
        return Finding("wrong", "Some answers do not reach the target",
                       "No joint has a simple relation to a right value. Check the links' lengths and the first formula "
                       "that the others use. iklab.check_fk tells whether your model of the arm is this robot.", cases)
    right = [j + 1 for j in range(robot.dof) if j not in joints]
    return Finding("wrong", f"Joint{'s' * (len(joints) > 1)} {in_words(j + 1 for j in joints)} "
                            f"{'are' if len(joints) > 1 else 'is'} wrong",
                   f"Joint{'s' * (len(right) > 1)} {in_words(right)} agree{'s' * (len(right) == 1)} with a right solution, "
                   "so the mistake is in a formula that comes after. Check the order of atan2's arguments, each sign and "
                   "length, and that each branch uses its own values of the joints before. robot.derive() has the formulas.",
                   cases, joints[0])


def _failures(robot: Robot, attempts: list[Attempt], only_allowed: bool, given: str, is_sound: bool) -> Iterator[Finding]:
    """Exceptions, NaN, and answers that are missing or should be. A place is named only if ordinary targets pass."""
    groups: dict[tuple[str, Region], list[Case]] = defaultdict(list)
    may_heed_limits = only_allowed and any(not solution.allowed for each in attempts for solution in each.trial.expected)
    for each in attempts:
        region = each.trial.region
        refuses = each.raised is not None and each.raised.is_deliberate
        if each.raised and not refuses:
            groups["exception", region].append(each.case())
        elif each.has_nan:
            groups["nan", region].append(each.case())
        elif region == "unreachable":
            if each.wrong:
                groups["unreachable", region].append(each.case(each.wrong[0]))
        elif each.wrong:
            if region != "ordinary" and is_sound:
                groups["wrong", region].append(each.case(each.wrong[0]))
        elif not each.right and not each.unreadable:
            # A family's usual member may be beyond a limit, and a rounded arm's boundary is not quite the ideal one's.
            is_excused = region != "ordinary" and (not is_sound or robot._deviation > 1e-9 or (
                region == "singularity" and may_heed_limits))
            if not is_excused:
                groups["no-answer", region].append(each.case())
    for region, place in _PLACES.items():
        for kind, title in (("exception", "It raises an exception"), ("nan", "It returns NaN"), ("wrong", "It is wrong"),
                            ("no-answer", "It finds no solution"), ("unreachable", "It returns joint values")):
            cases = groups.get((kind, region))
            if not cases or (region != "ordinary" and (kind, "ordinary") in groups):
                continue
            advice = _REMEDIES[region]
            if kind == "exception" and region == "ordinary" and not any(
                    each.raised and each.raised.is_arithmetic for each in attempts if each.trial.region == region):
                advice = f"It is given {given}. The options `task` and `matrix` change that, and a case's `arguments` repeat the call."
            if kind == "nan" and region == "ordinary" and not any(
                    each.missed(only_allowed) for each in attempts if each.has_nan and each.trial.region == region):
                advice = "No solution is missing there: each NaN stands for a branch that does not exist. Leave those out."
            if kind == "nan" and region in ("ordinary", "unreachable"):
                advice += " If NaN is your way to say that a branch does not exist, pass nan_means_none=True."
            yield Finding(kind, f"{title} {place}", advice, cases)


def _missed_branches(ordinary: list[Attempt], only_allowed: bool) -> Iterator[Finding]:
    # Where an answer is wrong past recognising, there is no telling which branch it was meant to be.
    sound = [each for each in ordinary if each.found() and len(each.meant) == len(each.wrong) and not each.has_nan]
    lacking = {each: missed for each in sound if (missed := each.missed(only_allowed))}
    if not lacking:
        return
    names = Counter(solution.branch for missed in lacking.values() for solution in missed)
    given = {word for each in sound for solution in each.found() for word in solution.branch.split()}
    never = list(dict.fromkeys(word for name in names for word in name.split() if word not in given and len(word) > 1))
    if never:
        title = f"It never finds the {' or '.join(never)} solutions"
    elif all(len(name) == 1 for name in names):
        title = "It misses some of the solutions"
    else:
        title = f"It sometimes misses {in_words(name for name, _ in names.most_common(3))}{', among others' * (len(names) > 3)}"
    advice = ("An equation for a cosine has two angles, ±acos, a square root has two signs, and a turning base can also "
              "face away and reach back over. Each such choice doubles the solutions.")
    if any(len(each.found()) > len(set(each.found())) for each in lacking):
        advice = "It returns the same solution twice, so a sign that should choose the branch has no effect. " + advice
    yield Finding("missed-branch", title, advice, [each.case(right=missed[0]) for each, missed in lacking.items()])


def _wrong_names(ordinary: list[Attempt]) -> Iterator[Finding]:
    """Only a name that iklab uses too can be wrong."""
    wrong = {each: (each.names[index], each.solution_at(q)) for each in ordinary for index, q in each.right.items()
             if each.names and len(each.names[index]) > 1 and each.names[index] in each.trial.expected.branches
             and each.names[index] != each.solution_at(q).branch}
    if wrong:
        name, solution = next(iter(wrong.values()))
        yield Finding("name", f"The solution that it calls {name} is {solution.branch}",
                      "The joint values are right, but the names are exchanged. A name follows the way that the joints bend.",
                      [each.case(right=solution) for each, (_, solution) in wrong.items()])
