"""Whole bodies, closed chains and trained models, from the command line."""
import json
import math
import unittest

import test_commands


class Bodies(test_commands.CommandTest):
    def test_every_working_mode_is_listed_and_forward_gives_the_target_back(self):
        for robot, modes in (("five-bar", 4), ("delta", 8)):
            solutions = self.answer(robot)["solutions"]
            self.assertEqual(len({solution["branch"] for solution in solutions}), modes)
            target = json.loads(self.iklab("fk", robot, "--json").stdout)["position"]
            for solution in solutions:
                motors = ",".join(str(math.degrees(value)) for value in solution["q"])
                assemblies = json.loads(self.iklab("fk", robot, f"--q={motors}", "--json").stdout)["modes"]
                self.assertLess(min(math.dist(mode["position"], target) for mode in assemblies), 1e-9)

    def test_a_loop_that_cannot_close_gives_its_gap(self):
        self.assertGreater(json.loads(self.iklab("fk", "five-bar", "--q", "180,0", "--json", status=1).stdout)["gap"], 0)

    def test_a_body_is_described_posed_saved_and_drawn(self):
        self.assertIn("passive", self.iklab("describe", "delta").stdout)
        self.assertIn("search", self.iklab("describe", "stewart").stdout)
        self.iklab("export", "humanoid", "--aim", "left hand=0.4,0.2,1.2", "-o", "reaching.iklab")
        links = json.loads(self.iklab("fk", "reaching.iklab", "--json").stdout)["links"]
        hand = next(link for link in links if link["name"] == "left hand")
        self.assertLess(math.dist(hand["position"], (0.4, 0.2, 1.2)), 1e-6)
        self.iklab("solve", "humanoid", "--aim", "left hand=5,0,1", status=1)
        self.iklab("render", "reaching.iklab", "--size", "320x200", "-o", "reaching.png")
        self.assertEqual((self.folder / "reaching.png").read_bytes()[1:4], b"PNG")

    def test_a_format_that_cannot_hold_a_loop_says_so(self):
        for name in ("five.urdf", "five.csv", "five.xml"):
            self.assertIn("loop", self.iklab("export", "five-bar", "-o", name, status=2).stderr)
            self.assertFalse((self.folder / name).exists())


class Models(test_commands.CommandTest):
    def test_a_model_seeds_the_hybrid_solver_of_its_own_arm_only(self):
        rows = self.iklab("train", "planar-2r", "--steps", 500, "-o", "arm.ikmodel", "--json").stdout.splitlines()
        raw, hybrid, random, exact = map(json.loads, rows)
        self.assertEqual((raw["raw"], hybrid["raw"], exact["branches"]), (True, False, 1))
        self.assertLess(hybrid["steps"], random["steps"])
        answer = self.answer("planar-2r", "--target", "1,1", "--method", "hybrid", "--model", "arm.ikmodel")
        self.assertEqual((answer["method"], answer["complete"]), ("hybrid", False))
        self.assertEqual(test_commands.postures(answer), {"elbow-down": [0, 90], "elbow-up": [90, -90]})
        self.assertIn("another chain", self.iklab("solve", "ur5", "--method", "hybrid", "--model", "arm.ikmodel", status=2).stderr)
        self.assertIn("--model", self.iklab("solve", "planar-2r", "--method", "hybrid", status=2).stderr)

    def test_a_training_that_diverges_writes_nothing(self):
        self.assertIn("diverged", self.iklab("train", "planar-2r", "--rate", 9000, "-o", "arm.ikmodel", status=2).stderr)
        self.assertFalse((self.folder / "arm.ikmodel").exists())


if __name__ == "__main__":
    unittest.main()
