"""Students' solvers, right and wrong: each mistake is named, and nothing else is."""
import functools
import json
import math
import pickle
import tempfile
import unittest

import numpy as np
from numpy.testing import assert_allclose

import iklab
from textbook import HALF, PUMA, dh_pose, puma, two_links

TWO = iklab.Robot.from_dh(a=[1, 0.7])
SIX = iklab.Robot.from_dh(**PUMA)
planar = functools.partial(two_links, l2=0.7)


def check(robot, function, **options):
    return iklab.check_ik(robot, function, count=60, **options)


def atan(y, x):
    return math.atan(y / (x or 1e-300))


def changed(solver, change):
    return lambda target: [change(np.array(q)) for q in solver(target)]


def at_point(p):
    return planar(*p)


def unclamped(x, y, acos=np.arccos):
    cosine = (x * x + y * y - 1.49) / 1.4
    if abs(cosine) > 1 + 1e-9:
        return None
    return [[np.arctan2(y, x) - np.arctan2(0.7 * np.sin(q2), 1 + 0.7 * np.cos(q2)), q2] for q2 in (acos(cosine), -acos(cosine))]


def refusing(x, y):
    if not planar(x, y):
        raise ValueError("out of reach")
    return np.array(planar(x, y)) + 2 * np.pi


class RightSolvers(unittest.TestCase):
    def test_there_are_no_false_alarms(self):
        def three_links(x, y, phi):
            return [[*q, phi - sum(q)] for q in planar(x - 0.4 * math.cos(phi), y - 0.4 * math.sin(phi))]

        def within_limits(T):
            return [q for q in np.angle(np.exp(1j * np.reshape(puma(T), (-1, 6)))) if (np.abs(q) <= 2).all()]

        for seed, (robot, function) in enumerate((
                (TWO, planar), (TWO, at_point), (TWO, refusing), (iklab.Robot("planar-2r"), two_links),
                (TWO, lambda x, y: dict(zip(("elbow-down", "elbow-up"), planar(x, y)))),
                (TWO, lambda x, y: (planar(x, y) or [None])[0]),
                (TWO, lambda x, y: ((planar(x, y) or [[0, 0]])[0], bool(planar(x, y)))),
                (iklab.Robot.from_dh(a=[1, 0.7, 0.4]), three_links), (SIX, puma),
                (iklab.Robot.from_dh(**PUMA, limits=[[-2, 2]] * 6), puma),
                (iklab.Robot.from_dh(**PUMA, limits=[[-2, 2]] * 6), within_limits),
                (iklab.Robot.from_dh(**{**PUMA, "alpha": np.round(PUMA["alpha"], 4)}), puma))):
            with self.subTest(seed):
                report = check(robot, function, seed=seed)
                self.assertTrue(report, report)

    def test_iklabs_own_answers_pass_for_each_kind_of_task(self):
        for name in ("scara", "desk-4r", "so101", "stanford", "panda", "planar-rp"):
            robot = iklab.Robot(name)
            report = iklab.check_ik(robot, functools.partial(robot.ik, task=robot.task), matrix=True, count=20)
            self.assertTrue(report, report)


class WrongSolvers(unittest.TestCase):
    def assert_found(self, report, *expected):
        self.assertEqual([(each.kind, each.joint) for each in report.findings], list(expected), report)
        return report.findings[0]

    def test_a_mistake_in_one_joint_is_named_with_that_joint(self):
        for joint in range(6):
            one = np.eye(6)[joint]
            self.assert_found(check(SIX, changed(puma, lambda q: q * (1 - 2 * one))), ("sign", joint))
            self.assertIn("constant -90°", self.assert_found(check(SIX, changed(puma, lambda q: q - HALF * one)), ("offset", joint)).title)
        self.assert_found(check(TWO, changed(at_point, lambda q: q + [np.pi, 0])), ("half-turn", 0))
        self.assert_found(check(TWO, changed(at_point, lambda q: [q[0], np.pi - q[1]])), ("supplement", 1))
        self.assert_found(check(TWO, changed(at_point, np.cumsum)), ("absolute-angle", 1))
        self.assert_found(check(TWO, changed(at_point, np.flip)), ("order", 0), ("order", 1))
        self.assert_found(check(SIX, changed(puma, lambda q: [*q[:5], 2 * q[5] + q[0]])), ("wrong", 5))

    def test_a_redundant_arm_is_judged_at_the_students_own_free_joint(self):
        def straight_wrist(x, y):
            return two_links(x, y, l2=1.1) or [each.q for each in arm.ik([x, y])]

        arm = iklab.Robot.from_dh(a=[1, 0.7, 0.4])
        self.assert_found(check(arm, lambda x, y: [[q[0] + 0.5, q[1], q[2] if len(q) > 2 else 0] for q in straight_wrist(x, y)],
                                task="position"), ("offset", 0))

    def test_atan_in_place_of_atan2(self):
        finding = self.assert_found(check(TWO, functools.partial(planar, atan2=atan)), ("quadrant", 0))
        self.assertTrue(all(case.arguments[0] < 0 for case in finding.cases))
        self.assert_found(check(SIX, functools.partial(puma, wrist_atan2=atan)), ("quadrant", 3), ("quadrant", 5))

    def test_one_mistake_hides_no_other(self):
        self.assert_found(check(SIX, functools.partial(puma, wrist_atan2=atan, shoulders=[1])),
                          ("quadrant", 3), ("quadrant", 5), ("missed-branch", None))
        self.assert_found(check(SIX, changed(puma, np.degrees)), ("degrees", None))
        self.assert_found(check(TWO, lambda x, y: np.degrees(planar(x, y)[:1])), ("degrees", None), ("missed-branch", None))

    def test_the_missed_branch_is_named(self):
        for robot, function, options, name in (
                (TWO, lambda x, y: planar(x, y)[:1], {}, "never finds the elbow-up"),
                (TWO, lambda x, y: planar(x, y)[1:] * 2, {}, "never finds the elbow-down"),
                (TWO, lambda x, y: (planar(x, y) or [None])[0], {"every_branch": True}, "elbow-up"),
                (SIX, functools.partial(puma, wrists=[1]), {}, "never finds the wrist-"),
                (SIX, functools.partial(puma, shoulders=[1]), {}, "never finds the back")):
            self.assertIn(name, self.assert_found(check(robot, function, **options), ("missed-branch", None)).title)

    def test_what_goes_wrong_only_at_a_seam(self):
        self.assertIn("boundary", self.assert_found(iklab.check_ik(TWO, unclamped), ("nan", None)).title)
        finding = self.assert_found(iklab.check_ik(TWO, functools.partial(unclamped, acos=math.acos)), ("exception", None))
        self.assertIn("test_checking.py", finding.cases[0].text)
        self.assertRaises(ValueError, unclamped, *finding.cases[0].arguments, acos=math.acos)
        self.assertIn("singularity", self.assert_found(check(SIX, functools.partial(puma, heeds_singularity=False)), ("wrong", None)).title)
        self.assert_found(check(TWO, lambda x, y: planar(x, y) or [[math.atan2(y, x), 0]]), ("unreachable", None))
        self.assert_found(check(TWO, lambda x, y: planar(x, y) if math.hypot(x, y) < 1.5 else []), ("no-answer", None))

    def test_the_other_mistakes(self):
        self.assert_found(check(TWO, lambda x, y: np.round(planar(x, y), 3)), ("imprecise", None))
        self.assert_found(check(TWO, lambda x, y: dict(zip(("elbow-up", "elbow-down"), planar(x, y)))), ("name", None))
        self.assert_found(check(TWO, lambda x, y: [[x, y, 0]]), ("shape", None))
        self.assert_found(check(TWO, lambda x, y: None), ("no-answer", None))
        self.assert_found(check(iklab.Robot.from_dh(a=[1, 0.7], limits=[[-3, 3], [0, 3]]), planar, limits=True), ("limits", None))
        self.assert_found(check(TWO, lambda x, y: np.transpose(unclamped(x, y, lambda c: np.arccos(np.clip(c, -1, 1))) or [])), ("transposed", None))
        with self.assertRaisesRegex(iklab.InputError, "needs 4 arguments"):
            check(TWO, lambda x, y, l1, l2: [])

    def test_each_failing_pose_is_a_scene_with_its_target_and_the_students_answer(self):
        report = check(TWO, lambda x, y: planar(x, y)[:1] or [[0, 0]])
        cases = [case for finding in report.findings for case in finding.cases]
        with tempfile.TemporaryDirectory() as folder:
            files = report.save(folder)
            self.assertEqual(len(files), len(cases))
            for file, case in zip(files, cases):
                self.assertIn("your answer 1", json.dumps(json.loads(file.read_text())["poses"]))
                opened = iklab.Robot(file)
                if "missed" in file.name:
                    assert_allclose(opened.fk()[:2, 3], case.arguments, atol=1e-9)
                    self.assertLess(opened.q[1], 0)


class ForwardKinematics(unittest.TestCase):
    def test_there_are_no_false_alarms(self):
        def tip(q1, q2):
            return math.cos(q1) + 0.7 * math.cos(q1 + q2), math.sin(q1) + 0.7 * math.sin(q1 + q2)

        for robot, function in ((TWO, tip), (TWO, lambda q: (*tip(*q), 0)), (TWO, lambda q: (*tip(*q), sum(q))),
                                (SIX, lambda q: dh_pose(q, **PUMA)), (SIX, lambda q: dh_pose(q, **PUMA)[:3, 3]),
                                (SIX, lambda q: (dh_pose(q, **PUMA)[:3, :3], dh_pose(q, **PUMA)[:3, 3]))):
            report = iklab.check_fk(robot, function, count=30)
            self.assertTrue(report, report)

    def test_each_mistake_is_named(self):
        def right(q):
            return dh_pose(q, **PUMA)

        def with_cell(column, row, value):
            return lambda q: dh_pose(q, **{**PUMA, column: [value if i == row else each for i, each in enumerate(PUMA[column])]})

        for function, kind, joint in (
                (lambda q: right(np.radians(q)), "degrees", None), (lambda q: right(q)[:3, 3] * 1000, "units", None),
                (lambda q: right(q * [1, -1, -1, 1, 1, 1]), "sign", 1), (lambda q: right(q + [0, 0, HALF, 0, 0, 0]), "offset", 2),
                (lambda q: np.linalg.inv(right(q)), "inverse", None), (lambda q: right(q).T, "transposed", None),
                (with_cell("d", 5, 0.056), "tool", None), (with_cell("d", 0, 0), "base", None), (with_cell("a", 1, 0.4), "link", 2),
                (with_cell("alpha", 2, 0), "link", 3), (lambda q: with_cell("a", 1, 0.4)(q)[:3, 3], "link", 1),
                (lambda q: right(q).round(4), "imprecise", None), (lambda q: right(q) * right(q), "not-a-rotation", None),
                (lambda q: right(q) * [[1], [1], [1], [0]], "last-row", None), (lambda q: right(q)[[1, 0, 2], 3], "order", None),
                (lambda q: right(q) * np.nan, "nan", None), (lambda q: q[9], "exception", None), (lambda q: q, "shape", None)):
            with self.subTest(kind):
                report = iklab.check_fk(SIX, function, count=30)
                self.assertEqual([(each.kind, each.joint) for each in report.findings], [(kind, joint)], report)

    def test_a_wrong_heading_is_not_blamed_on_a_link(self):
        report = iklab.check_fk(TWO, lambda a, b: (np.cos(a) + 0.7 * np.cos(a + b), np.sin(a) + 0.7 * np.sin(a + b), b), count=30)
        self.assertEqual([each.kind for each in report.findings], ["orientation"])

    def test_a_report_and_an_answer_come_back_from_another_process_whole(self):
        report, answer = check(TWO, lambda x, y: planar(x, y)[:1], every_branch=True), TWO.ik([1, 1])
        copy = pickle.loads(pickle.dumps(report))
        self.assertEqual(repr(copy), repr(report))
        self.assertEqual(json.loads(copy.findings[0].cases[0]._scene()), json.loads(report.findings[0].cases[0]._scene()))
        assert_allclose(pickle.loads(pickle.dumps(answer))["elbow-up"].robot.q, answer["elbow-up"].q, atol=1e-12)


if __name__ == "__main__":
    unittest.main()
