"""The Motion view, with a real mouse."""
import math
import subprocess
import time
import unittest

from boards import BoardOnAPort, run_program
from driver import PROGRAM, Window, WindowTest


class Motion(WindowTest):
    def test_pick_the_desk_arm_type_a_word_watch_it_and_export_the_program(self):
        with Window(self.display) as window:
            for place in ("Robot", "Desk arm, 4 joints", "Motion", "Text", "Word"):
                window.click(place)
            start = window.type("Li")["motion"]
            end = window.key("Return")["motion"]
            self.assertEqual((start["time"], end["time"], end["trouble"]), (0, end["duration"], ""))
            self.assertGreater(math.dist(start["tool"], end["tool"]), 0.02)
            window.click("Export the program…")
            window.click("Save to a file…")
            window.click("Accept file")
            _, chip = run_program(next(window.home.glob("*.py")).read_text(), "__main__")
            self.assertAlmostEqual(chip.log[-1][0] - 4 * 500, 1000 * end["duration"], delta=20)

    def test_record_two_poses_look_at_the_break_and_drag_the_base(self):
        with Window(self.display, "planar-2r") as window:
            for place in ("Motion", "Record"):
                window.click(place)
            window.enter("Target x", "2.1")
            self.assertIn("reach", window.click("Record")["motion"]["trouble"])
            self.assertAlmostEqual(math.hypot(*window.click("Break 1")["motion"]["tool"]), 2, 3)
            self.assertEqual(window.drag("Base", (130, -70))[-1]["motion"]["trouble"], "")

    def test_delete_takes_the_waypoint_that_was_just_recorded(self):
        with Window(self.display, "planar-2r") as window:
            window.click("Motion")
            self.assertIn("Ghost elbow-up", window.click("Record")["widgets"])
            for x in ("0.5", "2.1"):
                window.enter("Target x", x)
                window.click("Record")
            self.assertEqual(window.click("Delete")["motion"]["trouble"], "")

    def test_the_real_arm_is_jogged_follows_and_stops_at_the_key(self):
        listener = subprocess.check_output([PROGRAM, "export", "planar-2r", "--format", "listen-python", "-o", "-"], text=True)
        board = BoardOnAPort(listener)
        self.addCleanup(board.close)
        with Window(self.display, "planar-2r") as window:
            for place in ("Motion", "Live page"):
                window.click(place)
            window.enter("Port", board.port)
            window.enter("Jog 1", "100")
            window.wait_for(lambda _: abs(board.chip.pulses().get(0, 0) - (500 + 2000 * 100 / 180)) < 3)
            window.click("Zero 1")
            window.click("Jog by hand")
            window.enter("Target y", "0.5")
            expected = 500 + 2000 * (100 + math.degrees(window.report["q"][0])) / 180
            window.wait_for(lambda _: abs(board.chip.pulses()[0] - expected) < 3)
            self.assertIn("Resume", window.key("Escape")["widgets"])
            held = board.chip.pulses()
            window.enter("Target y", "1.2")
            time.sleep(0.3)
            self.assertEqual(board.chip.pulses(), held)

    def test_the_target_follows_a_pipe(self):
        with Window(self.display, "planar-2r", "--stream", "--gain", "2", "--smooth", "0.05", feed="0.25, 0.75\n") as window:
            self.assertEqual(window.wait_for(lambda report: report["settled"] and report["target"][0] < 0.6)["target"], [0.5, 1.5, 0])


if __name__ == "__main__":
    unittest.main()
