"""Lessons, exercises and slides, with a real mouse."""
import csv
import io
import subprocess
import unittest

from driver import PROGRAM, Window, WindowTest
from learner import do_first_lesson, given, slide_joint, tip, type_answer, verdict


class Lessons(WindowTest):
    def test_the_first_two_lessons(self):
        with Window(self.display, size="1280x720") as window:
            window.enter("Target x", "0.5")
            self.assertTrue(window.click("Start the first lesson")["hidden"])
            do_first_lesson(self, window)

            window.click("Next lesson")
            self.assertIn("Glossary shows Inverse kinematics", window.click("Term Inverse kinematics")["widgets"])
            window.key("Escape")
            window.click("Option: Two")
            self.assertEqual(verdict(window), "right")
            window.click("Next step")
            self.assertEqual(window.key("m")["mode"], "forward")  # only the step's own controls work
            for a, b, expected in ((0, 90, "partly"), (0, 90, "wrong"), (90, -90, "right")):
                slide_joint(window, 1, a)
                slide_joint(window, 2, b)
                self.assertEqual(verdict(window), expected)
            window.click("Next step")
            window.click("Count 1")
            self.assertEqual(verdict(window), "right")

            self.assertEqual(window.click("Explore")["target"], [0.5, 1, 0])
            listed = subprocess.run([PROGRAM, "lessons"], env=window.environment, capture_output=True, text=True).stdout
            self.assertEqual([line.endswith("done") for line in listed.splitlines()[:3]], [True, True, False])

    def test_an_exercise_is_written_answered_and_graded(self):
        with Window(self.display, size="1280x720") as window:
            for control in ("Teach", "Make an exercise…", "Exercise goal", "Work out where the tool is", "Save the exercise…"):
                window.click(control)
            window.key("Return")
            (window.home / "in").mkdir()
            seen = []
            for name, file, slip in (("First Student", "a", 0), ("=SUM(1,2)", "b", 40)):
                window.key("ctrl+o")
                window.type(str(window.home / "exercise.iklesson"))
                window.key("Return")
                window.type(name)
                window.key("Return")
                l1, l2, a, b = given(window)
                seen.append((a, b))
                type_answer(window, *tip(l1, l2, a, b + 70))
                verdict(window)
                type_answer(window, *tip(l1, l2, a, b + slip))  # and Check is not pressed again
                window.click("Save my answer…")
                window.type(str(window.home / "in" / file))
                window.key("Return")
            self.assertNotEqual(*seen)
            (window.home / "in" / "aa.ikanswer").write_text('{"format": "iklab-answer",\n oops')
            done = subprocess.run([PROGRAM, "grade", "exercise.iklesson", "in"], cwd=window.home, capture_output=True, text=True)
            rows = list(csv.DictReader(io.StringIO(done.stdout)))
            self.assertEqual([(row["student"], row["result"]) for row in rows],
                             [("First Student", "right"), ("", "unreadable"), ("'=SUM(1,2)", "wrong")])
            self.assertIn("aa.ikanswer:2: this is not valid JSON", done.stderr)

    def test_slides_are_stepped_through_and_an_answer_is_revealed(self):
        with Window(self.display, size="1280x720") as window:
            for x in ("0.5", "1.5"):
                window.enter("Target x", x)
                window.click("Teach")
                window.click("Add it as a slide")
            window.enter("Target x", "0")
            for control in ("Teach", "Slides…", "Slide 2 hidden"):
                window.click(control)
            first = window.click("Present the slides")
            self.assertEqual((first["target"][0], "Joint limits" in first["widgets"]), (0.5, False))
            steps = [window.key(key) for key in ("Right", "Right", "Left", "h", "Escape")]
            self.assertEqual([(step["target"][0], step["hidden"]) for step in steps],
                             [(1.5, True), (1.5, False), (0.5, False), (0.5, True), (0, False)])


if __name__ == "__main__":
    unittest.main()
