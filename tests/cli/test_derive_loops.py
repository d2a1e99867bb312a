"""`iklab derive` for closed chains."""
import json
import math
import unittest

import test_commands


class DeriveLoops(test_commands.CommandTest):
    def test_the_formulas_give_every_working_mode_that_solve_lists(self):
        for robot, target in (("four-bar", (1, 0.75, 0)), ("five-bar", (-0.2, 0.8, 0)), ("delta", (0.1, -0.05, -0.45)),
                              ("stewart", (0.05, 0, 0.6))):
            derived = json.loads(self.iklab("derive", robot, "--json").stdout)
            solved = self.answer(robot, "--target=" + ",".join(map(str, target)))["solutions"]
            self.assertEqual(len(derived["ik"]), len(solved))
            for mode, solution in zip(derived["ik"], solved):
                names = {**vars(math), **derived["constants"], **dict(zip(("px", "py", "pz"), target)),
                         **{f"r{i}{k}": float(i == k) for i in (1, 2, 3) for k in (1, 2, 3)}}
                for name, formula in mode["steps"]:
                    names[name] = eval(formula, names)
                self.assertIn(mode["branch"], (solution["branch"], "only"))
                for name, value in zip(derived["variables"], solution["q"]):
                    self.assertAlmostEqual(math.remainder(names[name] - value, math.tau), 0, places=9)

    def test_a_document_has_the_numbers_of_its_target(self):
        # The left crank stands upright when its rod of 0.85 lies level.
        self.assertRegex(self.iklab("derive", "five-bar", "--target", "0.55,0.6", "--format", "markdown").stdout,
                         r"\\theta_\{1\}\}? = 90\^")
        self.assertIn("too far", self.iklab("derive", "five-bar", "--target", "3,0", "--format", "latex").stdout)
        self.iklab("derive", "stewart", "-o", "stewart.pdf")
        self.assertEqual((self.folder / "stewart.pdf").read_bytes()[:4], b"%PDF")

    def test_a_whole_body_is_asked_for_one_chain(self):
        self.assertIn("--tip", self.iklab("derive", "humanoid", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
