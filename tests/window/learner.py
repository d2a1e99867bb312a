"""What a student does in a lesson."""
import math
import re


def given(window):
    """The numbers that the step's card states."""
    return [float(n) for n in re.findall(r"-?[0-9]+\.?[0-9]*", window.report["lesson"]["given"].replace("−", "-"))]


def verdict(window):
    return window.click("Check")["lesson"]["verdict"]


def type_answer(window, *numbers):
    for i, number in enumerate(numbers):
        window.click(f"Answer {i + 1}")
        window.type(f"{number:.2f}")


def tip(l1, l2, a, b):
    a, b = math.radians(a), math.radians(a + b)
    return l1 * math.cos(a) + l2 * math.cos(b), l1 * math.sin(a) + l2 * math.sin(b)


def slide_joint(window, joint, degrees):
    """Drags the slider's knob. Its track runs from -180° to 180°, between a symbol and a margin."""
    x, y, width, height = window.report["widgets"][f"Joint {joint} slider"]
    start = window.spot(f"Joint {joint} slider")
    window.drag(start, (x + 33 + (width - 41) * (degrees + 180) / 360 - start[0], 0), steps=1)


def do_first_lesson(test, window):
    l1, l2, a, b = given(window)
    test.assertEqual(verdict(window), "wrong")
    window.drag("Guess", (10, 0), steps=1)
    test.assertEqual(verdict(window), "wrong")
    type_answer(window, *tip(l1, l2, a, b))
    test.assertEqual(verdict(window), "right")

    window.click("Next step")
    x, y = given(window)
    bend = math.acos((x * x + y * y - l1 * l1 - l2 * l2) / (2 * l1 * l2))
    slide_joint(window, 1, math.degrees(math.atan2(y, x) - math.atan2(l2 * math.sin(bend), l1 + l2 * math.cos(bend))))
    slide_joint(window, 2, math.degrees(bend))
    test.assertEqual(verdict(window), "right")

    window.click("Next step")
    l1, l2, a, b = given(window)
    type_answer(window, *tip(l1, l2, a, b - a))
    test.assertIn("from the x axis", window.click("Check")["lesson"]["says"])
    type_answer(window, *tip(l1, l2, a, b))
    test.assertEqual(verdict(window), "right")
