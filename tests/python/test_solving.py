"""Inverse kinematics from Python: one target, batches, paths and bodies."""
import gc
import os
import signal
import threading
import time
import unittest
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

import iklab
from textbook import PUMA, command, dh_pose, puma, same_angles, two_links, typed

# A six-joint arm as a CAD program writes it, with 1.5708 for its right angles.
ROUNDED = iklab.Robot.from_dh(**{**PUMA, "alpha": np.round(PUMA["alpha"], 4)})


class OneTarget(unittest.TestCase):
    def assert_as_printed(self, answer, *words):
        (printed,) = command("solve", *words)
        self.assertEqual((answer.status, answer.method, answer.complete), (printed["status"], printed["method"], printed["complete"]))
        self.assertEqual([(s.branch, s.exact, s.within_limits, s.family_dimension, len(s.violations)) for s in answer],
                         [(s["branch"], s["exact"], s["within_limits"], s["family_dimension"], len(s["violations"]))
                          for s in printed["solutions"]])
        assert_allclose(answer.q.ravel(), np.ravel([s["q"] for s in printed["solutions"]]), atol=1e-9)
        return printed

    def test_the_solutions_are_the_textbooks_eight(self):
        robot = iklab.Robot.from_dh(**PUMA)
        for q in robot.random_q(50, seed=1):
            T = dh_pose(q, **PUMA)
            answer = robot.ik(T)
            self.assertEqual(len(set(answer.branches)), 8)
            self.assertTrue(all(same_angles(answer.q, each).any() for each in puma(T)))

    def test_every_task_and_orientation_is_answered_as_the_command_does(self):
        p, angles = [0.4, 0.1, 0.3], [0.3, 2.2, -0.4]
        for name, position, asked, words in (
                ("planar-2r", [1, 1], {}, []),
                ("planar-3r", [1, 0.5], {"phi": 0.3}, ["--phi", "0.3rad"]),
                ("desk-4r", [0.15, 0.05, 0.1], {"elevation": -0.5}, ["--elevation", "-0.5rad"]),
                ("ur5", p, {"axis": [0, 0, -1]}, ["--axis", "0,0,-1"]),
                ("ur5", p, {"rpy": angles}, ["--rpy", typed(angles, "rad")]),
                ("ur5", p, {"rotvec": angles, "near": [6, 0, 0, 0, 0, -6]}, ["--rotvec", typed(angles), "--near", typed([6, 0, 0, 0, 0, -6], "rad")]),
                ("puma560", p, {"euler": ("ZYZ", angles)}, ["--euler", "ZYZ," + typed(angles, "rad")]),
                ("puma560", [3, 0, 0], {"quat": [0.71, 0, 0.71, 0]}, ["--quat", "0.71,0,0.71,0"]),
                ("panda", p, {"rpy": [3, 0, 0], "lock": {2: 0.25}}, ["--rpy", "3rad,0,0", "--lock", iklab.Robot("panda").joint_names[2] + "=0.25rad"]),
                ("planar-2r", [2.01, 0], {"tolerance": 0.02}, ["--tolerance", "0.02"])):
            with self.subTest(name=name, asked=asked):
                self.assert_as_printed(iklab.Robot(name).ik(position, **asked), name, "--target", typed(position), *words)

    def test_a_matrix_that_a_student_rounds_is_met_as_the_command_meets_it(self):
        for name, is_exact in (("puma560", True), ("desk-4r", False)):
            robot = iklab.Robot(name)
            q = robot.random_q(seed=2)
            T = robot.fk(q).round(4)
            answer = robot.ik(T)
            self.assert_as_printed(answer, name, "--matrix", ",".join(f"{value:g}" for value in T.ravel()))
            self.assertTrue(same_angles(answer.q, q, 0.02).any())
            self.assertEqual(answer[0].exact, is_exact)
        self.assertEqual(robot.ik(T, tolerance=0).status, "unreachable")

    def test_only_the_numbers_that_are_short_count_as_rounded(self):
        robot = iklab.Robot("desk-4r")
        for decimals, status in ((4, "solved"), (16, "unreachable")):
            T = robot.fk(robot.random_q(seed=2))
            T[:3, 3] = (T[:3, 3] + 1e-6).round(decimals)
            self.assertEqual(self.assert_as_printed(robot.ik(T), "desk-4r", "--matrix", typed(T))["status"], status)

    def test_a_target_out_of_reach_has_the_nearest_pose(self):
        answer = iklab.Robot("planar-2r").ik([0, 3])
        self.assertEqual((list(answer), answer.status, answer.q.shape), ([], "unreachable", (0, 2)))
        self.assertAlmostEqual(answer.nearest.position_error, 1)
        with self.assertRaises(KeyError):
            answer["elbow-up"]

    def test_near_chooses_a_familys_member_and_a_free_joints_value(self):
        robot = iklab.Robot.from_dh(**PUMA)
        q = [0.3, 0.4, -0.5, 0.7, 0, 0.2]
        (member,) = [each for each in robot.ik(robot.fk(q), near=q) if each.family_dimension == 1]
        assert_allclose(member.q, q, atol=1e-6)
        panda = iklab.Robot("panda")
        q = panda.random_q(seed=3)
        answer = panda.ik(panda.fk(q), near=q)
        self.assertEqual(len(answer.free_joints), 1)
        self.assertTrue(same_angles(answer.q, q).any())

    def test_newtons_iterates_are_those_worked_by_hand(self):
        robot, q = iklab.Robot("planar-2r"), np.array([0.2, 1.2])
        answer = robot.ik([1, 1], method="newton", near=q)
        self.assertEqual((answer.outcome, answer.branches), ("converged", ["elbow-down"]))
        for iterate in answer.iterates[:3]:
            assert_allclose(iterate, q, atol=1e-12)
            c, s = np.cos(np.cumsum(q)), np.sin(np.cumsum(q))
            q = q + np.linalg.solve([[-s.sum(), -s[1]], [c.sum(), c[1]]], [1 - c.sum(), 1 - s.sum()])
        for method in iklab.methods():
            run = robot.ik([1, 1], method=method, near=[0.2, 1.2], steps=30)
            printed = self.assert_as_printed(run, "planar-2r", "--target", "1,1", "--method", method, "--near", "0.2rad,1.2rad",
                                             "--steps", 30, "--trace")
            assert_allclose(run.iterates, printed["iterates"], atol=1e-12)

    def test_an_obstacle_on_one_elbow_leaves_the_other(self):
        for obstacle in (iklab.Sphere([1, 0, 0], 0.2), iklab.Box([1, 0, 0], [0.2] * 3), iklab.Capsule([1, 0, 0.3], 0.1, 0.6)):
            robot = iklab.Robot("planar-2r").with_obstacles(obstacle)
            answer = robot.ik([1, 1])
            self.assertEqual([each.branch for each in answer.allowed], ["elbow-up"])
            self.assertEqual(answer["elbow-down"].violations[0].against, type(obstacle).__name__.lower() + " 1")
            self.assertLess(robot.clearance(answer["elbow-down"].q), 0)
            self.assertEqual(robot.ik_batch([[1, 1]]).allowed.tolist(), [each.allowed for each in answer])

    def test_bad_targets_and_options_are_refused(self):
        robot = iklab.Robot("puma560")
        T = robot.fk()
        for target, asked, said in (
                (T.T, {}, "transposed"), (T * [2, 1, 1, 1], {}, "not a rotation"), (T * [-1, 1, 1, 1], {}, "not a rotation"),
                (T * np.nan, {}, "finite"), ([1e300, 0, 0], {}, "1000 km"), ([1, 1], {}, "x, y, z"), (np.eye(3), {}, "shape"),
                ([T, T], {}, "ik_batch"), (None, {}, "real numbers"), (T, {"phi": 0}, "cannot be given too"),
                ([0, 0, 1], {"quat": [0] * 4}, "zero length"), ([0, 0, 1], {"task": "pose"}, "needs an orientation"),
                ([0, 0, 1], {"phi": 0, "axis": [0, 0, 1]}, "only one"), ([0, 0, 1], {"euler": [1, 2, 3]}, "sequence"),
                (T, {"task": "place"}, "no task"), (T, {"lock": {"elbow2": 0}}, "the joints are"), (T, {"lock": {0: np.nan}}, "finite"),
                (T, {"near": [0]}, "6 joint values"), (T, {"method": "magic"}, "methods are"), (T, {"steps": 5}, "textbook"),
                (T, {"method": "dls", "steps": 10**12}, "steps"), (T, {"tolerance": -1}, "negative"), ({"a": T}, {}, "one target")):
            with self.assertRaisesRegex(iklab.InputError, said):
                robot.ik(target, **asked)

    def test_threads_that_prepare_one_robot_at_once_get_the_same_answers(self):
        T = iklab.Robot("panda").fk()
        shared = iklab.Robot("panda")
        with ThreadPoolExecutor(4) as pool:
            answers = list(pool.map(lambda i: shared.ik(T, lock={i % 3: shared.q[i % 3]}).q, range(24)))
        for i, q in enumerate(answers):
            assert_array_equal(q, answers[i % 3])


class Batches(unittest.TestCase):
    def assert_as_one_by_one(self, batch, answers):
        self.assertEqual(batch.status.tolist(), [answer.status for answer in answers])
        self.assertEqual(batch.complete.tolist(), [answer.complete for answer in answers])
        self.assertEqual(batch.counts.tolist(), [len(answer) for answer in answers])
        for field in ("branch", "within_limits", "exact", "singular", "family_dimension", "allowed"):
            self.assertEqual(getattr(batch, field).tolist(), [getattr(each, field) for answer in answers for each in answer], field)
        for i, answer in enumerate(answers):
            assert_allclose(batch.q[batch.rows(i)], answer.q, atol=1e-6)

    def test_a_batch_answers_as_single_calls_do(self):
        for robot in (*map(iklab.Robot, ("puma560", "ur5", "scara", "desk-4r", "sixteen")), ROUNDED):
            poses = robot.fk(robot.random_q(24, seed=4))
            poses[::5, :3, 3] *= 4
            poses[1::3] = poses[1::3].round(4)
            for task in ("pose", robot.task):
                with self.subTest(robot=robot.name, task=task):
                    self.assert_as_one_by_one(robot.ik_batch(poses, task=task), [robot.ik(T, task=task) for T in poses])

    def test_orientations_locks_and_near_may_differ_from_row_to_row(self):
        robot = iklab.Robot("panda")
        q = robot.random_q(30, seed=5)
        poses = robot.fk(q)
        batch = robot.ik_batch(poses[:, :3, 3], rotation=poses[:, :3, :3], lock={6: q[:, 6]}, near=q)
        assert_array_equal(batch.q[:, 6], q[batch.target, 6])
        self.assert_as_one_by_one(batch, [robot.ik(T, lock={6: row[6]}, near=row) for T, row in zip(poses, q)])
        arm = iklab.Robot.from_dh(**PUMA)
        q = np.random.default_rng(5).uniform(-6, 6, (30, 6))
        batch = arm.ik_batch(arm.fk(q), near=q)
        self.assertTrue(all(np.isclose(batch.q[batch.rows(i)], q[i]).all(axis=1).any() for i in range(30)))

    def test_a_named_branch_is_the_law_of_cosines_with_that_sign(self):
        points = np.random.default_rng(6).uniform(-2, 2, (5000, 2))
        targets, q = iklab.Robot("planar-2r").ik_batch(points).on_branch("elbow-up")
        assert_array_equal(targets, np.flatnonzero(np.hypot(*points.T) < 2))
        self.assertTrue(same_angles(q, [two_links(*points[i])[1] for i in targets]).all())

    def test_the_arrays_outlive_the_batch_and_may_be_empty(self):
        robot = iklab.Robot("puma560")
        poses = robot.fk(robot.random_q(2000, seed=7))
        q = robot.ik_batch(poses).q
        self.assertFalse(q.flags.owndata)
        gc.collect()
        robot.ik_batch(poses[::-1])
        assert_allclose(robot.fk(q), np.repeat(poses, 8, axis=0), atol=1e-9)
        for batch, length in ((robot.ik_batch(poses[:0]), 0), (robot.ik_batch([[9, 9, 9]]), 1)):
            self.assertEqual((len(batch), batch.q.shape, batch.branch.tolist(), batch.allowed.tolist()), (length, (0, 6), [], []))

    def test_the_first_bad_row_is_named(self):
        robot = iklab.Robot("puma560")
        for place, value, said in (((1, 3), np.nan, "finite"), ((2, 2), 7, "not a rotation"), ((3, 0), 1, "last row")):
            poses = np.tile(robot.fk(), (3000, 1, 1))
            poses[(1500, *place)] = poses[(2999, *place)] = value
            with self.assertRaisesRegex(iklab.InputError, f"row 1500: .*{said}"):
                robot.ik_batch(poses)
        with self.assertRaisesRegex(iklab.InputError, "row 1: a joint"):
            robot.ik_batch(poses[:2], lock={0: [0, np.inf]})
        with self.assertRaisesRegex(iklab.InputError, "shape"):
            robot.ik_batch(poses[:2], lock={0: [0, 0, 0]})

    def test_another_thread_runs_meanwhile_and_its_interrupt_stops_the_batch(self):
        robot = iklab.Robot("sixteen")
        poses = np.tile(robot.fk(), (600_000, 1, 1))  # many seconds of work
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
        start = time.process_time()
        with self.assertRaises(KeyboardInterrupt):
            robot.ik_batch(poses)
        self.assertLess(time.process_time() - start, 0.6 * os.cpu_count())


class PathsAndBodies(unittest.TestCase):
    def test_a_circle_winds_the_shoulder_up_without_a_jump(self):
        robot = iklab.Robot("planar-2r")
        angles = np.linspace(0, 2 * np.pi, 25)
        points = 1.2 * np.column_stack([np.cos(angles), np.sin(angles)])
        for branch, sign in (("elbow-up", -1), ("elbow-down", 1)):
            motion = robot.follow(points, branch=branch)
            self.assertTrue(motion.complete)
            assert_allclose(robot.fk(motion.q)[:, :2, 3], points, atol=1e-7)
            assert_allclose(motion.q[-1] - motion.q[0], [2 * np.pi, 0], atol=1e-7)
            self.assertEqual(np.sign(motion.q[0, 1]), sign)
            assert_allclose(motion.trajectory[[0, -1]], motion.q[[0, -1]], atol=1e-7)
            self.assertLess(np.abs(np.diff(motion.trajectory, axis=0)).max(), 0.1)

    def test_a_path_starts_on_the_branch_that_is_named(self):
        robot = iklab.Robot("puma560").with_limits(False)
        poses = robot.fk([robot.q, robot.q + 0.05])
        for solution in robot.ik(poses[0]):
            self.assertTrue(same_angles(robot.follow(poses, branch=solution.branch).q[0], solution.q), solution.branch)
        with self.assertRaisesRegex(iklab.InputError, "no branch"):
            robot.follow(poses, branch="elbow-up")

    def test_a_path_that_leaves_the_workspace_says_where(self):
        motion = iklab.Robot("planar-2r").follow([[1, 0], [1.5, 0], [2.5, 0]])
        self.assertEqual((motion.complete, len(motion.q)), (False, 2))
        self.assertIn("50% of the way from target 2 to 3", motion.failure)

    def test_each_working_mode_of_a_five_bar_holds_the_target_and_follows(self):
        robot = iklab.Robot("five-bar")
        answer = robot.ik([0.1, 0.9])
        self.assertEqual(len(answer), 4)
        for solution in answer:
            elbows = np.column_stack([[-0.3, 0.3] + 0.6 * np.cos(solution.q), 0.6 * np.sin(solution.q)])
            assert_allclose(np.linalg.norm(elbows - [0.1, 0.9], axis=1), 0.85)
            assert_allclose(solution.robot.fk()[:2, 3], [0.1, 0.9], atol=1e-9)
            self.assertTrue(same_angles(robot.follow([[0.1, 0.9], [0.1, 0.901]], branch=solution.branch).q[0], solution.q))

    def test_a_humanoid_reaches_with_both_hands_and_keeps_its_feet(self):
        robot = iklab.Robot("humanoid")
        wanted = {"left hand": [0.4, 0.2, 1.2], "right hand": [0.3, -0.3, 1.0]}
        (solution,) = robot.ik(wanted)
        links = solution.robot.link_poses()
        for name, position in wanted.items():
            assert_allclose(links[name][:3, 3], position, atol=1e-6)
        assert_allclose(links["left foot"], robot.link_poses()["left foot"], atol=1e-6)
        with self.assertRaisesRegex(iklab.RobotError, "serial chain"):
            robot.ik_batch([[0, 0, 1]])


if __name__ == "__main__":
    unittest.main()
