"""Closed chains and bodies in the Motion view and among obstacles, with a real mouse."""
import math
import subprocess
import time
import unittest

from boards import BoardOnAPort
from driver import PROGRAM, Window, WindowTest
from five_bar_word import assert_it_writes_the_word, write_word_and_export
from linkages import five_bar_tool_at_pulses


class WholeRobots(WindowTest):
    def test_a_five_bar_writes_a_word_and_its_program_is_exported(self):
        with Window(self.display, size="1280x720") as window:
            written = write_word_and_export(window)
            window.click("Accept file")
            assert_it_writes_the_word(self, written, next(window.home.glob("*.py")).read_text())

    def test_an_obstacle_that_is_dragged_onto_a_five_bars_path_stops_it(self):
        with Window(self.display, "five-bar") as window:
            for place in ("Motion", "Examples", "A straight line", "Obstacles", "Add an obstacle", "A sphere"):
                window.click(place)
            self.assertEqual(window.enter("Obstacle y", "1.16")["motion"]["trouble"], "")
            start, end = window.spot("Obstacle 1"), window.spot("Waypoint 2")
            self.assertIn("hits sphere 1", window.drag("Obstacle 1", (end[0] - start[0], end[1] - start[1]))[-1]["motion"]["trouble"])
            self.assertEqual(window.key("ctrl+z")["motion"]["trouble"], "")

    def test_a_real_five_bar_follows_the_target_but_not_across_a_type_2_singularity(self):
        board = BoardOnAPort(subprocess.check_output([PROGRAM, "export", "five-bar", "--format", "listen-python", "-o", "-"], text=True))
        self.addCleanup(board.close)
        with Window(self.display, "five-bar") as window:
            for place in ("Motion", "Live page"):
                window.click(place)
            window.enter("Port", board.port)
            window.click("Jog by hand")
            window.enter("Target y", "0.8")
            window.wait_for(lambda _: {0, 1} <= board.chip.pulses().keys() and
                            math.dist(five_bar_tool_at_pulses(board.chip.pulses()), (0.1, 0.8)) < 0.007)
            window.enter("Target y", "0.1")
            time.sleep(0.5)
            self.assertLess(math.dist(five_bar_tool_at_pulses(board.chip.pulses()), (0.1, 0.8)), 0.007)

    def test_a_humanoid_draws_a_circle_with_the_hand_that_is_chosen(self):
        with Window(self.display, "humanoid") as window:
            for place in ("Motion", "Follower", "Follow with left hand", "Examples"):
                window.click(place)
            played = window.click("A circle")
            self.assertEqual(played["motion"]["trouble"], "")
            self.assertGreater(played["motion"]["tool"][1], 0.05)
            for place in ("Timing page", "Trajectory…", "Save to a file…", "Accept file"):
                window.click(place)
            rows = next(window.home.glob("*.csv")).read_text().splitlines()
            self.assertIn("left elbow", rows[0])
            self.assertTrue(math.isclose(float(rows[-1].split(",")[0]), played["motion"]["duration"]))


if __name__ == "__main__":
    unittest.main()
