"""The tool point and the collision shapes, with a real mouse."""
import math
import unittest
from pathlib import Path

from driver import Window, WindowTest

ARM = str(Path(__file__).resolve().parents[1] / "samples" / "gripper-arm" / "arm.urdf")


class ToolPoint(WindowTest):
    def test_the_fingertips_are_offered_and_a_point_on_the_hand_can_be_clicked(self):
        with Window(self.display, ARM, size="1280x720") as window:
            wrist = window.report
            tips = window.click("Offered")
            self.assertAlmostEqual(math.dist(tips["tool"], wrist["tool"]), 0.1)
            self.assertEqual(tips["q"], wrist["q"])
            (x, y), (to_x, to_y) = window.key("ctrl+z", "f")["target_pixel"], self.tips_on_screen(window)
            for control in ("Tip link", "Click a point on the hand…"):
                window.click(control)
            palm = window.click((x + 0.25 * (to_x - x), y + 0.25 * (to_y - y)))
            self.assertTrue(0.01 < math.dist(palm["tool"], wrist["tool"]) < 0.055)

    def tips_on_screen(self, window):
        pixel = window.key("ctrl+shift+z")["target_pixel"]
        window.key("ctrl+z")
        return pixel

    def test_a_word_goes_through_the_paper_until_the_fingertips_write_it(self):
        with Window(self.display, ARM, size="1280x720") as window:
            window.click("Motion")
            window.click("Text")
            self.assertIn("hits the paper", window.type("L")["motion"]["trouble"])
            self.assertEqual(window.click("Use the fingertips")["motion"]["trouble"], "")


if __name__ == "__main__":
    unittest.main()
