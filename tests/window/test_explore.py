"""The main gestures, with a real mouse."""
import math
import os
import subprocess
import unittest

from driver import PROGRAM, Display, Window, WindowTest


def degrees(q):
    return [round(math.degrees(value), 4) for value in q]


def solutions(report):
    return report["answer"]["solutions"]


class Planar(WindowTest):
    def test_drag_switch_constrain_edit_and_undo(self):
        with Window(self.display, size="1280x720") as window:
            start = window.report
            self.assertEqual((start["target"], degrees(start["q"])), ([1, 1, 0], [0, 90]))

            dragged = window.drag(tuple(start["target_pixel"]), (30, 50))[-1]
            self.assertLess(math.dist(dragged["target_pixel"], [start["target_pixel"][0] + 30, start["target_pixel"][1] + 50]), 1.5)
            (a, b), (x, y, _) = dragged["q"], dragged["target"]
            self.assertLess(math.dist((math.cos(a) + math.cos(a + b), math.sin(a) + math.sin(a + b)), (x, y)), 1e-9)
            self.assertEqual(window.key("ctrl+z")["target"], [1, 1, 0])

            self.assertEqual(degrees(window.click("Ghost elbow-up")["q"]), [90, -90])
            self.assertEqual(degrees(window.click("elbow-down")["q"]), [0, 90])
            self.assertEqual([bool(s["violations"]) for s in solutions(window.click("Joint limits"))], [False, True])
            self.assertEqual([s["branch"] for s in solutions(window.click("Tool orientation"))], ["elbow-down"])
            window.click("Tool orientation")

            longer = window.enter("Link 1 length", "150 cm")
            self.assertAlmostEqual(math.cos(longer["q"][1]), (2 - 1.5**2 - 1) / (2 * 1.5), 9)
            self.assertEqual(degrees(window.click("Undo")["q"]), [0, 90])
            self.assertEqual(window.click("Redo")["q"], longer["q"])

    def test_out_of_reach_and_forward(self):
        with Window(self.display, size="1280x720") as window:
            far = window.enter("Target x", "3")
            self.assertAlmostEqual(far["answer"]["nearest"]["position_error"], math.sqrt(10) - 2, 9)
            self.assertIn("abc", window.enter("Target x", "abc")["notice"])
            window.enter("Target x", "1")
            self.assertEqual(degrees(window.click("Forward")["q"]), [0, 90])
            posed = window.drag("Link 2", (60, 0))[-1]
            self.assertEqual(degrees(posed["q"])[0], 0)
            self.assertLess(degrees(posed["q"])[1], 60)
            self.assertEqual(degrees(window.click("Inverse")["q"]), degrees(posed["q"]))

    def test_save_then_open_and_a_broken_file_changes_nothing(self):
        with Window(self.display, size="1280x720") as window:
            saved = window.click("+ Add joint")
            window.click("Save")
            window.type("mine")
            window.key("Return")
            window.click("Robot")
            window.click("SCARA")
            (window.home / "broken.urdf").write_text("<robot name='r'>\n<link/>\n</robot>")
            for name, robot in (("broken.urdf", "SCARA"), ("mine.iklab", "Planar 2-link")):
                window.click("Robot")
                window.click("Open a file…")
                window.type(name)
                report = window.key("Return")
                self.assertEqual(report["robot"], robot)
                self.assertEqual("broken.urdf:2" in report["notice"], name == "broken.urdf")
            self.assertEqual(degrees(report["q"]), degrees(saved["q"]))


class Spatial(WindowTest):
    def test_eight_branches_follow_the_mouse(self):
        with Window(self.display, "puma560") as window:
            start = window.report
            names = [s["branch"] for s in solutions(start)]
            self.assertEqual(len(set(names)), 8)
            for report in window.drag("Target", (-40, 30)):
                self.assertEqual([s["branch"] for s in solutions(report)], names)
                self.assertEqual(report["branch"], start["branch"])
                self.assertLess(math.dist(report["tool"], report["target"]), 1e-9)
            self.assertGreater(math.dist(report["target"], start["target"]), 0.05)
            lifted = window.drag("Arrow z", (0, -30))[-1]
            self.assertEqual(lifted["target"][:2], report["target"][:2])
            self.assertGreater(lifted["target"][2], report["target"][2])
            self.assertEqual(window.click(names[4])["branch"], names[4])
            orbited = window.drag((400, 120), (80, 20), button=3)[-1]
            self.assertEqual(orbited["target"], lifted["target"])
            self.assertNotEqual(orbited["target_pixel"], lifted["target_pixel"])

    def test_sixteen_solutions_and_a_wrist_twisted_out_of_true(self):
        with Window(self.display) as window:
            window.click("Robot")
            self.assertEqual(len(solutions(window.click("16-solution arm"))), 16)
            window.click("Robot")
            previous = window.click("PUMA 560")
            # First the twist, and then an offset, so that the three axes no longer meet.
            for report in window.drag("alpha4", (-24, 0), steps=6) + window.drag("a4", (18, 0), steps=6):
                self.assertEqual(len(solutions(report)), 8)
                for place, after in enumerate(solutions(report)):  # each is still in its own row
                    moves = [math.hypot(*(math.remainder(a - b, math.tau) for a, b in zip(before["q"], after["q"])))
                             for before in solutions(previous)]
                    self.assertEqual(moves.index(min(moves)), place)
                previous = report
            self.assertEqual(report["answer"]["method"], "algebraic")

    def test_a_redundant_joint_moves_with_the_tool_pinned(self):
        with Window(self.display, "panda") as window:
            before = window.report
            for after in (window.drag("Elbow", (-40, 10))[-1], window.click(window.spot("Free 7 slider", 0.55))):
                self.assertGreater(math.dist(after["q"], before["q"]), 0.1)
                self.assertLess(math.dist(after["tool"], before["tool"]), 1e-9)
                before = after

    def test_a_short_arm_meets_a_pose_that_is_typed_with_few_digits(self):
        with Window(self.display, "desk-4r") as window:
            window.click("Pose")
            for name, value in {"x": 30.56, "y": 11.12, "z": 18.07, "roll": 90, "pitch": -30, "yaw": 20}.items():
                report = window.enter(f"Target {name}", str(value))
            self.assertEqual(report["answer"]["status"], "solved")
            self.assertEqual({solution["exact"] for solution in report["answer"]["solutions"]}, {False})
            self.assertLess(math.dist(degrees(report["q"]), (20, 40, -60, 50)), 0.2)
            self.assertEqual(window.enter("Target yaw", "21")["answer"]["status"], "unreachable")


class NoOpenGl(WindowTest):
    def test_it_says_what_to_do(self):
        done = subprocess.run([PROGRAM], capture_output=True, text=True, timeout=60,
                              env={**os.environ, "DISPLAY": self.display.name, "MESA_GL_VERSION_OVERRIDE": "2.1"})
        self.assertEqual(done.returncode, 2)
        self.assertIn("needs OpenGL 3.3", done.stderr)

    def test_a_display_with_no_glx_is_drawn_to_through_egl(self):
        display = Display(options=("-extension", "GLX"))
        self.addCleanup(display.close)
        with Window(display) as window:
            self.assertEqual(len(solutions(window.report)), 2)


if __name__ == "__main__":
    unittest.main()
