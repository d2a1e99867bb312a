"""Opening robots, and their forward kinematics, Jacobians, symbols and files."""
import pickle
import tempfile
import unittest
from pathlib import Path

import numpy as np
import sympy
from numpy.testing import assert_allclose

import iklab
from textbook import HALF, PUMA, SAMPLES, command, dh_pose, link, typed


def twist_of(dT):
    return np.array([dT[2, 1], dT[0, 2], dT[1, 0], *dT[:3, 3]])


class Opening(unittest.TestCase):
    def test_a_dh_table_is_the_product_of_its_rows_in_either_convention(self):
        rng = np.random.default_rng(1)
        for trial in range(20):
            n = 1 + trial % 7
            a, d, alpha, theta, q = rng.uniform(-1, 1, (5, n)) * [[0.5], [0.5], [3], [3], [1]]
            slides = rng.random(n) < 0.3
            table = {"a": a, "alpha": alpha, "d": d, "theta": theta, "joints": "".join("RP"[int(each)] for each in slides)}
            offsets, angles = d + q * slides, theta + q * ~slides
            assert_allclose(iklab.Robot.from_dh(**table).fk(q), dh_pose(angles, a, alpha, offsets), atol=1e-12)
            craig = np.eye(4)
            for i in range(n):
                craig = craig @ link(a[i], alpha[i], 0, 0) @ link(0, 0, offsets[i], angles[i])
            assert_allclose(iklab.Robot.from_dh(**table, convention="modified").fk(q), craig, atol=1e-12)

    def test_limits_keep_their_units_beside_a_joint_that_has_none(self):
        limits = [[-1, 2], [-np.inf, np.inf], [0.1, 0.4]]
        robot = iklab.Robot.from_dh(a=[0.4, 0.3, 0], joints="RRP", limits=limits)
        assert_allclose(robot.limits, limits)
        self.assertEqual([(each.kind, each.what, round(each.by, 9)) for each in robot.violations([2.5, 9, 0.2])],
                         [("limit", robot.joint_names[0], 0.5)])

    def test_the_jacobians_at_zero_are_screw_lists_of_the_same_arm(self):
        for name in ("ur5", "stanford", "planar-2r"):
            arm = iklab.Robot(name)
            zero, q = np.zeros(arm.dof), arm.random_q(5, seed=2)
            for frame in ("space", "body"):
                assert_allclose(iklab.Robot.from_screws(arm.fk(zero), arm.jacobian(zero, frame), frame).fk(q), arm.fk(q), atol=1e-9)

    def test_every_preset_meets_the_pose_that_it_has(self):
        for name in iklab.presets():
            with self.subTest(name):
                robot = iklab.Robot(name)
                answer = robot.ik(robot.fk(), task=robot.task)
                self.assertEqual(answer.status, "solved")
                assert_allclose(answer[0].robot.fk()[:3, 3], robot.fk()[:3, 3], atol=1e-7)

    def test_a_file_its_text_its_export_and_its_pickle_are_one_robot(self):
        path = SAMPLES / "gripper-arm/arm.urdf"
        robot = iklab.Robot(path)
        q = robot.random_q(5, seed=3)
        with tempfile.TemporaryDirectory() as folder:
            robot.export(Path(folder, "arm.urdf"))
            exported = iklab.Robot(Path(folder, "arm.urdf"), tip=robot.tip)
        for other in (iklab.Robot.from_text(path.read_text()), exported, pickle.loads(pickle.dumps(robot))):
            assert_allclose(other.fk(q), robot.fk(q), atol=1e-12)
        assert_allclose(robot.link_poses(q[0])[robot.tip], robot.fk(q[0]), atol=1e-12)
        assert_allclose(robot.with_tool([0.1, 0, 0.2]).fk(q)[:, :, 3], robot.fk(q) @ [0.1, 0, 0.2, 1], atol=1e-12)

    def test_what_cannot_be_opened_says_why(self):
        with self.assertRaisesRegex(iklab.RobotError, "presets are planar-2r"):
            iklab.Robot("puma")
        with self.assertRaisesRegex(iklab.RobotError, 'no link "hnad"'):
            iklab.Robot("puma560", tip="hnad")
        with self.assertRaisesRegex(iklab.RobotError, "missing"):
            iklab.Robot("missing-\udcff.urdf")
        for table in ({}, {"a": [1, np.nan]}, {"a": [1, 1], "d": [1]}, {"a": [1, 1, 1], "joints": "RXR"}, {"a": [1], "limits": [[1, -1]]}):
            with self.assertRaises(iklab.InputError, msg=table):
                iklab.Robot.from_dh(**table)


class Forward(unittest.TestCase):
    robot = iklab.Robot.from_dh(**PUMA)

    def test_any_layout_of_configurations_gives_the_textbooks_poses(self):
        q = self.robot.random_q(3000, seed=4)
        assert_allclose(self.robot.fk(q)[::97], [dh_pose(row, **PUMA) for row in q[::97]], atol=1e-12)
        for laid_out in (q[::-2], np.asfortranarray(q), q.astype(">f8"), q.astype(np.float32), q.reshape(30, 100, 6), q[:0]):
            poses = self.robot.fk(laid_out)
            self.assertEqual(poses.shape, (*laid_out.shape[:-1], 4, 4))
            assert_allclose(poses.reshape(-1, 4, 4), self.robot.fk(np.reshape(laid_out.tolist(), (-1, 6))))

    def test_each_jacobian_is_a_derivative_of_the_pose(self):
        h = 1e-6
        for q in self.robot.random_q(5, seed=5):
            T = dh_pose(q, **PUMA)
            pairs = [(dh_pose(q + step, **PUMA), dh_pose(q - step, **PUMA)) for step in h * np.eye(6)]
            rates = [(after - before) / (2 * h) for after, before in pairs]
            space = np.transpose([twist_of(dT @ np.linalg.inv(T)) for dT in rates])
            body = np.transpose([twist_of(np.linalg.inv(T) @ dT) for dT in rates])
            linear = np.transpose([dT[:3, 3] for dT in rates])
            zyz = [np.array([np.arctan2(R[1, 2], R[0, 2]), np.arccos(R[2, 2]), np.arctan2(R[2, 1], -R[2, 0])]) for pair in pairs for R in pair]
            assert_allclose(self.robot.jacobian(q, "space"), space, atol=1e-8)
            assert_allclose(self.robot.jacobian(q, "body"), body, atol=1e-8)
            assert_allclose(self.robot.jacobian(q), np.vstack([linear, space[:3]]), atol=1e-8)
            assert_allclose(self.robot.jacobian(q, frame="tool"), np.vstack([body[3:], body[:3]]), atol=1e-8)
            assert_allclose(self.robot.jacobian(q, "analytic"), np.vstack([linear, np.subtract(zyz[::2], zyz[1::2]).T / (2 * h)]), atol=1e-6)
            assert_allclose(self.robot.dexterity(q).manipulability, abs(np.linalg.det(space)), rtol=1e-5)

    def test_bad_joints_and_names_are_refused(self):
        many = np.zeros((70000, 6))
        many[[66000, 69000], 2] = np.nan
        with self.assertRaisesRegex(iklab.InputError, "row 66000: .*nan"):
            self.robot.fk(many)
        for q in ([0] * 5, 0, "abcdef", [[0] * 6, [0]], [1j] * 6, [None] * 6, [np.inf] * 6):
            with self.assertRaises(iklab.InputError, msg=q):
                self.robot.fk(q)
        for asked, said in (({"kind": "spatial"}, "kinds are"), ({"kind": "analytic"}, "gimbal"), ({"frame": 9}, "no frame"),
                            ({"kind": "analytic", "euler": "ZZY"}, "Euler")):
            with self.assertRaisesRegex(iklab.InputError, said):
                self.robot.jacobian(np.zeros(6), **asked)
        with self.assertRaisesRegex(iklab.RobotError, "closed loops"):
            iklab.Robot("delta").jacobian()

    def test_a_closed_chain_has_the_poses_that_the_command_gives(self):
        robot = iklab.Robot("five-bar")
        q = [HALF + 0.2, HALF - 0.1]
        (printed,) = command("fk", "five-bar", "--q", typed(q, "rad"))
        assert_allclose(robot.fk(q), printed["matrix"], atol=1e-9)
        self.assertEqual(list(robot.assembly_modes(q)), [mode["name"] for mode in printed["modes"]])
        with self.assertRaisesRegex(iklab.InputError, "cannot be assembled"):
            robot.fk([np.pi, 0])


class Symbols(unittest.TestCase):
    def test_the_formulas_evaluate_to_the_numbers(self):
        robot = iklab.Robot("puma560")
        derivation, q = robot.derive(), robot.random_q(seed=6)
        values = {**derivation.constants, **dict(zip(derivation.variables, q))}
        assert_allclose(np.array(derivation.fk.xreplace(values), float), robot.fk(q), atol=1e-12)
        assert_allclose(np.array(derivation.jacobian.xreplace(values), float), robot.jacobian(q), atol=1e-12)
        assert_allclose(float(derivation.det.xreplace(values)), np.linalg.det(robot.jacobian(q)))

    def test_a_length_may_have_a_name_that_sympy_uses(self):
        robot = iklab.Robot.from_text("a,alpha,d\nS,0,0\ngamma,0,0\nS = 0.5\ngamma = 0.3\n", "arm.csv")
        derivation = robot.derive()
        self.assertEqual(len(derivation.det.free_symbols), 3)
        values = {**derivation.constants, sympy.Symbol("px"): 0.4, sympy.Symbol("py"): 0.3}
        self.assertEqual(len(derivation.ik), 2)
        for branch in derivation.ik:
            assert_allclose([float(each.subs(values)) for each in branch.q], robot.ik([0.4, 0.3])[branch.branch].q)

    def test_a_closed_chain_has_two_jacobians_and_a_body_has_no_formulas(self):
        derivation = iklab.Robot("five-bar").derive()
        self.assertEqual((derivation.A.shape, derivation.B.shape, len(derivation.ik)), ((2, 2), (2, 2), 4))
        with self.assertRaisesRegex(iklab.RobotError, "whole body"):
            iklab.Robot("humanoid").derive()


if __name__ == "__main__":
    unittest.main()
