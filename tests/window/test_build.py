"""Building an arm, bringing one in and taking it out, with a real mouse."""
import contextlib
import json
import math
import os
import runpy
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from driver import Window, WindowTest


@contextlib.contextmanager
def clipboard(window, text):
    with subprocess.Popen(["xclip", "-quiet", "-selection", "clipboard"], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL,
                          stderr=subprocess.PIPE, env=window.environment) as owner:
        owner.stdin.write(text.encode())
        owner.stdin.close()
        owner.stderr.readline()  # it speaks once it holds the selection
        try:
            yield
        finally:
            owner.terminate()


def run(*words):
    return json.loads(subprocess.run([os.environ["IKLAB"], *words], capture_output=True, check=True).stdout)


def scroll_to(window, label):
    window.move((10, 400))
    for _ in range(12):
        box = window.report["widgets"].get(label)
        if box and box[1] + box[3] < 860:
            return label
        window.act("click", 5)
    raise AssertionError(f"{label} never came into view")


class Build(WindowTest):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.home = Path(scratch.name)

    def test_a_four_servo_arm_in_centimetres_is_saved_reopened_and_exported(self):
        with Window(self.display, home=self.home) as window:
            window.click("New")
            window.click("New Desk arm, 4 joints")
            for field, centimetres in (("d1", "6"), ("a2", "10,5"), ("a3", "98 mm"), ("a4", "7")):
                window.enter(field, centimetres)
            window.click(scroll_to(window, "Servos"))
            for servo in range(1, 5):
                window.click(scroll_to(window, f"Servo {servo}"))
            window.click("Servo 1")
            window.enter("Servo zero", "80")
            window.key("Escape")
            window.click("Save")
            window.type("mine")
            window.key("Return")
        with Window(self.display, home=self.home) as window:
            self.assertNotIn("Restore it", window.report["widgets"])
            window.click("Robot")
            window.click("mine.iklab")
            for title, name in (("Python, MicroPython", "arm.py"), ("PNG picture", "arm.png")):
                window.click("Export…")
                window.click(title)
                window.click("Save to a file…")
                window.type(name)
                self.assertIn(name, window.key("Return")["notice"])
        arm = runpy.run_path(str(self.home / "arm.py"))
        self.assertLess(math.dist(arm["fk"]([0, 0, 0, 0])[0], (10.5 + 9.8 + 7, 0, 6)), 1e-9)
        self.assertAlmostEqual(arm["servo_angles"](arm["ik"](18, 0, 4, math.radians(-30)))[0], 80)
        self.assertEqual((self.home / "arm.png").read_bytes()[16:24], (1920).to_bytes(4, "big") + (1080).to_bytes(4, "big"))

    def test_a_servo_takes_its_data_sheets_words(self):
        with Window(self.display, "desk-3r", size="1280x900", home=self.home) as window:
            window.click(scroll_to(window, "Servos"))
            window.click(scroll_to(window, "Servo 1"))
            window.click("Servo 1")
            window.enter("Servo first pulse", "0.6 ms")
            readouts = window.enter("Servo ratio", "3:2")["readouts"]
            self.assertEqual((readouts["Servo first pulse"], readouts["Servo ratio"]), ("600 µs", "1.50"))
            self.assertIn("not a unit of time", window.enter("Servo last pulse", "2 cm")["notice"])

    def test_a_kill_loses_no_more_than_the_last_seconds_and_quitting_asks(self):
        with Window(self.display, home=self.home) as window:
            window.click("Reshape")
            window.drag("End of link 1", (60, 0))
            tool = window.enter("Link 2 length", "0.8")["tool"]
            self.assertIn("Don't save", window.key("ctrl+q")["widgets"])
            window.click("Cancel")
            time.sleep(2)
        with Window(self.display, home=self.home) as window:
            self.assertEqual(window.click("Restore it")["tool"], tool)
            window.key("ctrl+q")
            window.move("Don't save")
            window.do("click", 1)
            self.assertEqual(window.process.wait(20), 0)
        with Window(self.display, home=self.home) as window:
            self.assertNotIn("Restore it", window.report["widgets"])

    def test_a_pasted_table_and_a_pasted_matrix(self):
        with Window(self.display) as window:
            with clipboard(window, "a\tα\td\tθ\nL1\t0\t0\tq1\n50 cm\t0\t0\tq2\n0,25\t0\t0\tq3\n"):
                window.key("ctrl+v")
                self.assertIn("Take it away", window.click("Lay it over the current arm")["widgets"])
                window.key("ctrl+v")
            self.assertEqual(len(window.click("Use this arm")["q"]), 3)
            window.enter("Length L1", "2")
            with clipboard(window, "1 0 0 2.5\n0 1 0 0.5\n0 0 1 0\n0 0 0 1"):
                report = window.key("ctrl+v")
            self.assertLess(math.dist(report["tool"], (2.5, 0.5, 0)), 1e-9)
            self.assertAlmostEqual(math.remainder(sum(report["q"]), math.tau), 0)

    def test_an_orientation_is_typed_or_pasted_in_any_notation(self):
        def shown_as(notation):
            window.click("Orientation as")
            window.click(notation)

        def assert_turned(report, w, x, y, z):
            pose = run("fk", "ur5", "--q", ",".join(str(math.degrees(q)) for q in report["q"]), "--json")
            self.assertAlmostEqual(abs(sum(a * b for a, b in zip(pose["quaternion"], (w, x, y, z)))), 1, places=9)

        with Window(self.display, "ur5") as window:
            shown_as("Quaternion, w last")
            for part, value in zip(("qx", "qy", "qz", "qw"), ("0.5", "0.5", "-0.5", "0.5")):
                report = window.enter(f"Target {part}", value)
            assert_turned(report, 0.5, 0.5, 0.5, -0.5)
            shown_as("Euler angles")
            window.enter("Euler sequence", "ZXZ")
            for part, value in zip("αβγ", ("90", "180", "0")):
                report = window.enter(f"Target {part}", value)
            assert_turned(report, 0, math.sqrt(0.5), math.sqrt(0.5), 0)
            shown_as("KUKA")
            with clipboard(window, "A 0, B 90, C 0"):
                assert_turned(window.click("Paste orientation"), math.sqrt(0.5), 0, math.sqrt(0.5), 0)
            with clipboard(window, "[1 0 0; 0 -1 0; 0 0 -1]"):
                assert_turned(window.click("Paste orientation"), 0, 1, 0, 0)


if __name__ == "__main__":
    unittest.main()
