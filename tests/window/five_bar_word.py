"""A five-bar writes a word, and its program is exported: the steps, and what the program must then draw."""
import unittest

import numpy as np
from driver import Gestures, Report
from linkages import played_ink


def write_word_and_export(window: Gestures) -> Report:
    """Ends with Save to a file… pressed. Returns the motion as it stood when the word had been written."""
    for place in ("Robot", "Five-bar", "Motion", "Text", "Word"):
        window.click(place)
    window.type("LT")
    written: Report = window.key("Return")["motion"]
    window.click("Export the program…")
    window.click("Save to a file…")
    return written


def assert_it_writes_the_word(test: unittest.TestCase, written: Report, program: str) -> None:
    test.assertEqual((written["trouble"], written["strips"], written["time"]), ("", 4, written["duration"]))
    ell, *tee = played_ink(program)
    stem, bar = sorted(tee, key=lambda stroke: np.ptp(stroke[:, 0]))
    # One count of the chip is 0.44°, which is nearly 5 mm at the end of each crank.
    slack, height = 0.012, np.ptp(ell[:, 1])
    test.assertGreater(height, 0.15)
    left, bottom = ell.min(axis=0)
    test.assertLess(np.minimum(ell[:, 0] - left, ell[:, 1] - bottom).max(), slack)
    test.assertLess(max(np.ptp(stem[:, 0]), np.ptp(bar[:, 1])), slack)
    test.assertGreater(bar[:, 0].min(), left + height / 3)
    np.testing.assert_allclose([stem[:, 1].min(), stem[:, 1].max(), bar[:, 1].mean(), stem[:, 0].mean()],
                               [bottom, bottom + height, bottom + height, bar[:, 0].min() + np.ptp(bar[:, 0]) / 2], atol=slack)
    np.testing.assert_allclose(tee[-1][-1], written["tool"][:2], atol=slack)
