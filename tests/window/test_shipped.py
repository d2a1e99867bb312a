"""Robots as their makers ship them, and the gripper that stays level, with a real pointer."""
import tempfile
import unittest
from pathlib import Path

from driver import Window, WindowTest
from dropping import drop
from zipped_description import drop_and_drag


class Shipped(WindowTest):
    def test_a_zipped_description_is_dropped_and_its_target_dragged(self):
        with Window(self.display) as window, tempfile.TemporaryDirectory() as folder:
            drop_and_drag(self, window, lambda file: drop(window, file), Path(folder))

    def test_a_gripper_is_made_level_and_that_is_undone(self):
        with Window(self.display, "desk-3r") as window:
            before = window.report
            window.click("Name, masses and gripper")
            window.move((10, 400))
            window.act("click", "--repeat", 20, "--delay", 1, 5)
            level = window.click("Keep the gripper level")
            self.assertAlmostEqual(level["tool"][2], before["tool"][2])
            self.assertGreater(level["tool"][0], before["tool"][0] + 0.02)
            self.assertEqual(window.key("ctrl+z")["tool"], before["tool"])


if __name__ == "__main__":
    unittest.main()
