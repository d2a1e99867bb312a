"""The tabs and the drawer for closed chains and whole bodies, with a real mouse."""
import math
import unittest

from driver import Window, WindowTest


class Tabs(WindowTest):
    def test_a_greyed_view_takes_the_limb_and_undo_brings_the_body_back(self):
        with Window(self.display, "humanoid") as window:
            before = window.report["q"]
            self.assertIsNotNone(window.click("Solvers")["body"])
            taken = window.click("Take the limb")
            self.assertIsNone(taken["body"])
            self.assertIsNotNone(taken["run"])
            back = window.key("ctrl+z")
            self.assertEqual((back["q"], back["run"]), (before, None))

    def test_a_greyed_page_takes_a_leg_and_undo_brings_the_closed_chain_back(self):
        with Window(self.display, "five-bar") as window:
            window.click("Screws page")
            leg = window.click("Take the limb")
            self.assertEqual((len(leg["q"]), "screws" in leg), (2, True))
            self.assertEqual(window.key("ctrl+z")["body"]["modes"], 4)


class Drawer(WindowTest):
    def test_a_five_bar_is_flipped_mapped_and_taken_to_a_singularity(self):
        with Window(self.display, "five-bar") as window:
            window.click("Derivation page")
            self.assertEqual(window.click("Term sign 0")["body"]["mode"], "in out")
            first = window.click("Workspace page")
            window.click("Working mode")
            self.assertEqual(window.click("Take mode out out")["body"]["mode"], "out out")
            self.assertGreater(math.dist(window.drag("Workspace", (0, -70))[-1]["target"], first["target"]), 0.1)
            window.click("Singularity page")
            window.click("Lose the hold")
            both = window.click("Jacobian page")["loop_jacobians"]
            self.assertLess(abs(both["det_A"]), 0.02)

    def test_a_limb_is_taken_to_its_singularity_and_the_walk_still_plays(self):
        with Window(self.display, "humanoid") as window:
            before = window.click("Singularity page")
            after = window.click("Take me to the nearest one")
            self.assertLess(after["limb"]["clearance"], before["limb"]["clearance"] / 10)
            self.assertLess(math.dist(after["body"]["links"]["left hand"], before["body"]["links"]["left hand"]), 1e-9)
            window.click("Example")
            still = window.click("Aim left hand")["limb"]
            self.assertEqual(still["tip"], "left hand")
            window.click_at_once("Play").wait_for(lambda report: math.dist(report["limb"]["q"], still["q"]) > 0.05)


if __name__ == "__main__":
    unittest.main()
