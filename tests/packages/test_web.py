"""The web page, in headless Chromium, from a plain server. Run scripts/dist web first."""
import base64
import csv
import io
import json
import math
import shutil
import subprocess
import tempfile
import time
import unittest
import zlib
from pathlib import Path

from browser import SITE, Chromium, Server, Tab, Visitor
from driver import PROGRAM, Display, Window
from five_bar_word import assert_it_writes_the_word, write_word_and_export
from learner import do_first_lesson, given, tip, type_answer, verdict
from meshes import write_meshed_robot
from puma_homework import answer, write_assignment
from zipped_description import drop_and_drag

ROBOT = Path(__file__).resolve().parents[1] / "samples" / "gripper-arm"


class WebTest(unittest.TestCase):
    options = ()

    @classmethod
    def setUpClass(cls):
        cls.server, cls.browser = Server(), Chromium(*cls.options)
        cls.addClassCleanup(cls.server.close)
        cls.addClassCleanup(cls.browser.close)

    def setUp(self):
        self.visitor = self.new_visitor()
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def new_visitor(self):
        visitor = Visitor(self.browser)
        self.addCleanup(visitor.close)
        return visitor

    def open(self, address="", visitor=None, **options):
        tab = Tab(visitor or self.visitor, address if address.startswith("http") else self.server.address + address, **options)
        self.addCleanup(lambda: self.assertEqual(tab.complaints(), []))
        return tab

    def assert_reached(self, report):
        self.assertLess(math.dist(report["tool"], report["target"]), 1e-9)


class Smoke(WebTest):
    """What CI runs."""

    def test_a_planar_target_is_dragged_with_nothing_from_another_site(self):
        tab = self.open()
        start = tab.report["target_pixel"]
        dragged = tab.drag("Target", (-60, 40), steps=2)[-1]
        self.assertLess(math.dist(dragged["target_pixel"], (start[0] - 60, start[1] + 40)), 2)
        self.assertLess(math.dist(tip(1, 1, *map(math.degrees, dragged["q"])), dragged["target"][:2]), 1e-9)
        fetched = [event["request"]["url"] for event in tab.events("Network.requestWillBeSent")]
        self.assertEqual([address for address in fetched if not address.startswith(self.server.address)], [])
        self.assertLess(sum(file.stat().st_size for file in SITE.iterdir()), 5e6)

    def test_a_spatial_target_is_dragged_and_its_link_opens_the_same_scene_for_someone_else(self):
        tab = self.open("?robot=puma560")
        start = tab.report["target"]
        dragged = tab.drag("Target", (-30, 20), steps=1)[-1]
        self.assertGreater(math.dist(dragged["target"], start), 0.03)
        self.assert_reached(dragged)
        self.assertEqual(len(dragged["answer"]["solutions"]), 8)
        for control in ("Jacobian page", "Top", "More", "Copy link"):
            sent = tab.click("Settings" if control == "More" else control)
        link = tab.clipboard()
        self.assertEqual((link, link[:len(self.server.address) + 4]), (tab.evaluate("location.href"), self.server.address + "#v1."))
        received = self.open(link, self.new_visitor()).report
        for key in ("robot", "q", "target", "target_pixel", "branch", "readouts"):
            self.assertEqual(received[key], sent[key], key)

    def test_a_zipped_description_is_dropped_and_its_target_dragged(self):
        tab = self.open()
        drop_and_drag(self, tab, tab.drop, self.folder)

    def test_a_meshed_robot_is_opened_changed_downloaded_and_back_after_a_reload(self):
        tab = self.open()
        tab.click("Robot")
        write_meshed_robot(self.folder)
        opened = tab.choose("Open a file…", *self.folder.iterdir())
        self.assertEqual((opened["robot"], opened["meshes"]), ("Gelenkarm für Übungen", 4))
        tab.click("Obstacles")
        tab.click("Add an obstacle")
        changed = tab.click("A sphere")
        tab.click("Export…")
        tab.click("Save to a file…")
        self.assertIn('filename="a.obj"', next(iter(tab.downloaded("*.urdf"))).read_text())
        back = tab.reload()
        self.assertEqual((back["notice"], back["meshes"], back["q"]), ("Restored the scene.", 4, changed["q"]))

    def test_a_network_is_trained_while_the_target_is_dragged(self):
        tab = self.open()
        for place in ("Learned", "Mixture"):
            tab.click(place)
        tab.click_at_once("Train")
        before = tab.wait_for(lambda report: report["learning"]["step"] > 20)
        x, y = before["target_pixel"]
        tab.do("mousemove", x, y, "mousedown", 1)
        tab.do("mousemove", x - 40, y + 30, "mouseup", 1)
        during = tab.wait_for(lambda report: math.dist(report["target"], before["target"]) > 0.1)
        self.assertTrue(during["learning"]["running"])
        tab.wait_for(lambda report: report["learning"]["step"] > during["learning"]["step"])
        self.assertFalse(tab.click_at_once("Cancel the training").wait_for(lambda report: report["settled"])["learning"]["running"])


class Lessons(WebTest):
    def test_the_first_lesson_is_finished_and_remembered(self):
        tab = self.open("?lesson=forward")
        do_first_lesson(self, tab)
        self.assertNotIn("Start the first lesson", self.open().report["widgets"])
        self.assertIn("Start the first lesson", self.open(visitor=self.new_visitor()).report["widgets"])

    def test_a_reload_keeps_the_step_its_numbers_and_what_was_typed(self):
        tab = self.open("?lesson=1")
        numbers = given(tab)
        type_answer(tab, *tip(*numbers))
        tab.reload()
        self.assertEqual((given(tab), verdict(tab)), (numbers, "right"))
        second = tab.click("Next step")["lesson"]
        self.assertEqual(tab.reload()["lesson"], second)

    def test_an_assignment_is_written_on_the_desktop_answered_from_its_link_and_graded(self):
        display = Display()
        self.addCleanup(display.close)
        with Window(display, "puma560", size="1280x720") as window:
            for control in ("Settings", "Share or embed…"):
                window.click(control)
            window.enter("Page address", self.server.address)
            window.click("Close dialog")
            write_assignment(window)
            window.click("Copy a link to the assignment")
            link = subprocess.run(["xclip", "-o", "-selection", "clipboard"], env=window.environment, capture_output=True, text=True).stdout
        for name, number, wrong in (("Zoë Ångström", "1", (0, 0, 0)), ("Second Student", "2", (6, 1, 1)), ("Third Student", "3", (12, 2, 3))):
            student = self.open(link, self.new_visitor())
            said = answer(student, name, number, wrong)
            if number == "2":
                self.assertEqual([check["tally"] for check in said],
                                 ["6 of the 12 entries are right.", "1 of the 2 solutions is right.", "2 of the 3 entries are right."])
                student.reload()
                student.click("Copy as a code")
                (self.folder / "2.txt").write_text(student.clipboard())
            else:
                student.click("Save my answer…")
                shutil.copy(student.downloaded("*.ikanswer")[0], self.folder / f"{number}.ikanswer")
        (self.folder / "0.ikanswer").write_text("{")
        graded = subprocess.run([PROGRAM, "grade", link, self.folder], capture_output=True, text=True).stdout
        self.assertEqual([[row[key] for key in ("student", "result", "points", "q1", "q2", "q3")] for row in csv.DictReader(io.StringIO(graded))],
                         [["", "unreadable", "", "", "", ""], ["Zoë Ångström", "right", "13", "6", "4", "3"],
                          ["Second Student", "partly", "7", "3", "2", "2"], ["Third Student", "wrong", "0", "0", "0", "0"]])

    def test_a_lecture_is_downloaded_as_pages_whose_figures_are_live(self):
        tab = self.open()
        for control in ("Teach", "Slides…", "A first lecture: the planar arm", "Export the slides", "As web pages…"):
            tab.click(control)
        shutil.unpack_archive(tab.downloaded("*.zip")[0], self.folder)
        notes = Server(self.folder)
        self.addCleanup(notes.close)
        page = Tab(self.new_visitor())
        page.load("Page.navigate", url=notes.address + "slide-1.html")
        figure = self.open(page.evaluate("document.querySelector('object').data"), size=(1100, 500))
        self.assertNotEqual(figure.report["q"], figure.drag("Joint 1 slider", (30, 0), steps=1)[-1]["q"])


class Input(WebTest):
    def test_a_finger_drags_and_two_pinch_and_pan_on_a_dense_screen(self):
        tab = self.open(ratio=1.5)
        self.assertEqual(tab.evaluate("[view.width, view.height, view.clientWidth]"), [1920, 1080, 1280])
        x, y = tab.report["target_pixel"]
        dragged = tab.touch([(x, y)], [(x - 20, y + 10)], [(x - 60, y + 40)])
        self.assertLess(math.dist(dragged["target_pixel"], (x - 60, y + 40)), 2)
        self.assert_reached(dragged)
        x, y = dragged["target_pixel"]
        # One finger is on the target itself. What lies between the two stays between them.
        panned = tab.touch([(x, y), (x - 100, y)], [(x + 30, y + 20), (x - 70, y + 20)])
        self.assertLess(math.dist(panned["target_pixel"], (x + 30, y + 20)), 3)
        pinched = tab.touch([(x - 70, y + 20), (x - 10, y + 20)], [(x - 100, y + 20), (x + 20, y + 20)])
        self.assertLess(math.dist(pinched["target_pixel"], (x - 40 + 2 * 70, y + 20)), 5)
        self.assertEqual(pinched["target"], dragged["target"])
        self.assertEqual(tab.touch([tab.spot("Forward")])["mode"], "forward")

    def test_a_finger_scrolls_a_panel_and_changes_nothing_in_it(self):
        tab = self.open("?robot=puma560")
        before, (x, y) = tab.report, tab.spot("Joint limits")
        after = tab.touch([(x, y)], [(x, y - 20)], [(x, y - 50)])
        self.assertEqual((after["limits_on"], after["target"]), (before["limits_on"], before["target"]))
        self.assertLess(after["widgets"]["Joint limits"][1], before["widgets"]["Joint limits"][1] - 30)

    def test_a_wheel_zooms_and_a_trackpad_pans_and_pinches(self):
        tab = self.open()
        x, y = tab.report["target_pixel"]
        tab.move((x - 100, y))
        for turn, expected in (({"deltaX": 12, "deltaY": -8}, (x - 12, y + 8)),
                               ({"deltaX": 0, "deltaY": -100}, (x - 100 + 88 * 1.15, y + 8 * 1.15)),
                               ({"deltaX": 0, "deltaY": 100 * math.log(1.15), "modifiers": 2}, (x - 12, y + 8))):
            time.sleep(0.3)  # a pause ends a gesture
            self.assertLess(math.dist(tab.after(lambda: tab.mouse("mouseWheel", **turn))["target_pixel"], expected), 2, turn)

    def test_clicks_and_keys_that_are_quicker_than_a_frame_all_count(self):
        tab = self.open()
        limits_on, (x, y) = tab.report["limits_on"], tab.spot("Joint limits")
        report = tab.after(lambda: tab.evaluate(f"""for (const buttons of [1, 0, 1, 0, 1, 0])
            view.dispatchEvent(new PointerEvent(buttons ? 'pointerdown' : 'pointerup', {{pointerId: 1, buttons, clientX: {x}, clientY: {y}}}));
            for (let i = 0; i < 5; ++i) dispatchEvent(new KeyboardEvent('keydown', {{key: 'ArrowLeft'}}));"""))
        self.assertEqual(report["limits_on"], not limits_on)
        self.assertAlmostEqual(report["target"][0], self.open().report["target"][0] - 0.05)

    def test_other_keyboards_and_the_clipboard(self):
        tab = self.open()
        x = tab.report["target"][0]
        tab.enter("Target x", "0.5")
        # Ctrl+Z on a German keyboard, and then Ctrl+Y on a Russian one.
        self.assertEqual(tab.after(lambda: tab.stroke("z", "KeyY", modifiers=2))["target"][0], x)
        self.assertEqual(tab.after(lambda: tab.stroke("н", "KeyY", modifiers=2))["target"][0], 0.5)
        # "]" with AltGr, as Windows tells of it, steps the branch. A French M is where an American semicolon is.
        branch = tab.report["branch"]
        self.assertNotEqual(tab.after(lambda: (tab.stroke("]", "Digit9", modifiers=3), tab.send("Input.insertText", text="]")))["branch"], branch)
        self.assertEqual(tab.after(lambda: tab.stroke("m", "Semicolon", text="m"))["mode"], "forward")
        self.assertEqual(tab.paste("1 0 0 0.3\n0 1 0 0.9\n0 0 1 0\n0 0 0 1")["target"], [0.3, 0.9, 0])
        tab.click("Target y")
        tab.paste("110 cm")
        self.assertAlmostEqual(tab.key("Return")["target"][1], 1.1)


class Pages(WebTest):
    def test_every_page_of_every_view_comes_to_rest(self):
        tab = self.open("?robot=planar-3r", size=(1400, 800))
        for view in ("Explore", "Solvers", "Motion", "Learned"):
            pages = [label for label in tab.click(view)["widgets"] if label.endswith(" page")]
            self.assertGreater(len(pages), 2)
            for page in pages:
                self.assertEqual(tab.click(page)["notice"], "", page)
        self.assertNotIn("Connect", tab.click("Motion") and tab.click("Live page")["widgets"])

    def test_a_five_bar_writes_a_word_and_its_program_is_downloaded(self):
        tab = self.open()
        written = write_word_and_export(tab)
        assert_it_writes_the_word(self, written, tab.downloaded("*.py")[0].read_text())

    def test_a_picture_is_downloaded(self):
        tab = self.open("?robot=scara")
        for control in ("Export…", "PNG picture", "Save to a file…"):
            tab.click(control)
        self.assertEqual(tab.downloaded("*.png")[0].read_bytes()[:4], b"\x89PNG")

    def test_a_dropped_folder_with_two_robots_offers_both(self):
        for name in ("left", "right"):
            shutil.copytree(ROBOT, self.folder / "robots" / name)
        tab = self.open()
        tab.drop(self.folder / "robots")
        self.assertEqual(tab.click("robots/right/arm.urdf")["meshes"], 1)
        self.assertRegex(tab.drop(ROBOT / "cube.obj", ROBOT / "cube.obj")["notice"], "^These files: .* together with their URDF")
        self.assertIn("drop the robot's whole folder", tab.drop(ROBOT / "arm.urdf")["notice"])

    def test_a_folder_is_chosen_in_the_browsers_dialog(self):
        tab = self.open()
        tab.click("Robot")
        self.assertEqual(tab.choose("Open a folder…", ROBOT)["meshes"], 1)

    def test_full_storage_is_told_of(self):
        tab = self.open()
        tab.evaluate("for (let size = 1 << 22, key = 0; size >= 1; ) try { localStorage[key++] = 'x'.repeat(size) } catch { size >>= 1 }")
        tab.enter("Link 1 length", "0.9")
        tab.wait_for(lambda report: "No recovery" in report["widgets"])

    def test_a_first_visit_has_nothing_to_undo_and_no_recent_file(self):
        tab = self.open("?robot=puma560")
        self.assertEqual(tab.key("ctrl+z")["robot"], "PUMA 560")
        self.assertNotIn("recent", tab.evaluate("Object.keys(localStorage).join()"))

    def test_a_reload_keeps_a_dragged_preset_and_a_closed_tabs_work_is_offered_once_it_has_gone(self):
        first = self.open("?robot=planar-3r")
        moved = first.enter("Target x", "0.4")
        self.assertEqual([first.reload()[key] for key in ("target", "notice")], [moved["target"], ""])
        edited = first.enter("Link 1 length", "0.9")
        first.until(lambda: "unsaved" in first.evaluate("Object.keys(localStorage).join()"))
        self.assertNotIn("Restore it", self.open().report["widgets"])
        first.close()
        self.assertEqual(self.open().click("Restore it")["readouts"], edited["readouts"])

    def test_a_damaged_link_says_so_and_no_link_opens_a_file(self):
        tab = self.open()
        for control in ("Settings", "Copy link"):
            tab.click(control)
        no_robot = base64.urlsafe_b64encode(zlib.compress(b'{"format": "iklab-link", "version": 1, "scene": {}}')).decode().rstrip("=")
        for address, notice in ((tab.clipboard()[:-40], "cut short"), (f"#v1.{no_robot}.Z", "the link:1: "),
                                ("?robot=/state/progress.json", "only a preset"), ("?lesson=none", "forward")):
            self.assertIn(notice, self.open(address).report["notice"])

    def test_an_embedded_figure_has_only_its_chosen_controls(self):
        tab = self.open("?robot=planar-3r")
        for control in ("Settings", "Share or embed…", "The joint sliders", "Copy the HTML"):
            tab.click(control)
        address = tab.evaluate(f"new DOMParser().parseFromString({json.dumps(tab.clipboard())}, 'text/html').querySelector('iframe').src")
        figure = self.open(address, size=(700, 480))
        self.assertEqual({"Joint 3 slider", "Target"}, {"Joint 3 slider", "Target", "Target x", "Joint limits", "Explore"} & set(figure.report["widgets"]))
        self.assertNotEqual(figure.drag("Target", (-20, 10), steps=1)[-1]["q"], tab.report["q"])

    def test_links_go_between_the_page_and_the_desktop(self):
        tab = self.open("?robot=scara")
        sent = tab.enter("Target x", "0.3")
        for control in ("Settings", "Copy link"):
            tab.click(control)
        display = Display()
        self.addCleanup(display.close)
        with Window(display, tab.clipboard()) as window:
            self.assertEqual(window.report["target"], sent["target"])
            answered = window.enter("Target x", "0.35")
            for control in ("Settings", "Share or embed…"):
                window.click(control)
            window.enter("Page address", self.server.address)
            window.click("Copy the link")
            link = subprocess.run(["xclip", "-o", "-selection", "clipboard"], env=window.environment, capture_output=True, text=True).stdout
        self.assertEqual(self.open(link).report["target"], answered["target"])


class NoWebGl(WebTest):
    options = ("--disable-webgl2",)

    def test_it_is_explained(self):
        tab = Tab(self.visitor)
        with self.assertRaisesRegex(AssertionError, "WebGL 2, which this browser does not offer"):
            tab.visit(self.server.address)


if __name__ == "__main__":
    unittest.main()
