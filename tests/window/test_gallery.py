"""The gallery, the room for the picture, and recording, with a real mouse."""
import math
import unittest

from driver import Window, WindowTest
from PIL import Image


class Gallery(WindowTest):
    def test_the_switch_clears_a_notice_from_the_headline(self):
        with Window(self.display, "puma560", size="1280x720") as window:
            self.assertIn("limits", window.key("l")["notice"])
            self.assertEqual(window.click("Gallery")["notice"], "")

    def test_a_drag_in_any_tile_moves_all_and_a_click_switches(self):
        with Window(self.display, "puma560", "--ignore-limits", size="1280x720") as window:
            start = window.click("Gallery")
            tiles, other = start["gallery"], "front elbow-down wrist-flipped"
            self.assertEqual(len(tiles), 8)
            target = [start["target_pixel"][k] + tiles[other][k] - tiles[start["branch"]][k] for k in (0, 1)]
            for report in window.drag(tuple(target), (6, -12)):
                self.assertEqual((report["gallery"], report["branch"]), (tiles, start["branch"]))
            self.assertLess(math.dist(report["target_pixel"], (start["target_pixel"][0] + 6, start["target_pixel"][1] - 12)), 2)
            self.assertLess(math.dist(report["tool"], report["target"]), 1e-9)
            switched = window.click((tiles[other][0] + 40, tiles[other][1] + 12))
            self.assertEqual((switched["branch"], switched["target"]), (other, report["target"]))
            self.assertEqual(len(window.key("F5")["gallery"]), 8)
            window.key("Escape")
            self.assertEqual(window.key("v")["gallery"], {})

    def test_the_swivel_moves_the_elbow_and_not_the_tool(self):
        with Window(self.display, "human-arm", size="1280x720") as window:
            start = window.report
            swung = window.drag("Swivel slider", (-25, 0))[-1]
            self.assertLess(math.dist(swung["tool"], start["tool"]), 1e-9)
            self.assertAlmostEqual(swung["q"][3], start["q"][3], 9)
            self.assertGreater(math.dist(swung["q"], start["q"]), 0.1)


class Room(WindowTest):
    def test_columns_fold_and_a_page_is_enlarged(self):
        with Window(self.display, "puma560", size="1280x720") as window:
            whole = window.report["view"]
            self.assertGreater(window.click("Fold the controls")["view"][2], whole[2] + 250)
            self.assertEqual(window.click("Fold the controls")["view"], whole)
            tab = window.spot("Jacobian page")
            under = window.click("Jacobian page")["view"]
            self.assertLess(window.click("Enlarge the page")["view"][3], 0.6 * under[3])
            self.assertEqual(window.click("Enlarge the page")["view"], under)
            self.assertEqual(window.click("Derivation page")["view"][3], whole[3])
            self.assertEqual(window.spot("Jacobian page"), tab)


class Recording(WindowTest):
    def test_a_drag_and_a_switch_become_a_gif(self):
        with Window(self.display, size="1280x720") as window:
            for control in ("Export…", "GIF animation", "Record a drag…"):
                window.click(control)
            window.drag("Target", (-40, 30))
            window.click("elbow-up")
            window.click("Save the recording")
            window.type("drag")
            window.key("Return")
            window.wait_for(lambda report: "drag.gif" in report["notice"])
            with Image.open(window.home / "drag.gif") as film:
                self.assertGreaterEqual(film.n_frames, 4)


if __name__ == "__main__":
    unittest.main()
