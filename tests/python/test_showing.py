"""Pictures, links, the window, and the example notebook."""
import ast
import base64
import html
import io
import json
import os
import re
import subprocess
import sys
import tempfile
import time
import unittest
import urllib.request
import xml.etree.ElementTree as ElementTree
from pathlib import Path
from unittest import mock

import numpy as np
from numpy.testing import assert_allclose
from PIL import Image

import iklab
from textbook import SAMPLES

NOTEBOOK = Path(__file__).resolve().parents[2] / "examples/python/tour.ipynb"


def pixels(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), float)


class WithNoDisplay(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.enterContext(mock.patch.dict(os.environ, XDG_STATE_HOME=str(self.folder), IKLAB_PAGE="", DISPLAY="", WAYLAND_DISPLAY=""))


class Pictures(WithNoDisplay):
    def test_each_branch_has_a_picture_of_its_own(self):
        answer = iklab.Robot("planar-2r").ik([1, 1])
        down, up = (pixels(solution.picture(size=(320, 240)).png) for solution in answer)
        self.assertEqual(down.shape, (240, 320, 3))
        self.assertGreater(np.mean(np.abs(down - up).max(axis=2) > 50), 0.005)
        self.assertIn("elbow-up", "".join(ElementTree.fromstring(answer.picture().svg).itertext()))

    def test_a_motions_still_picture_is_of_its_path(self):
        robot = iklab.Robot("planar-2r")
        left, right = (pixels(robot.follow([[x, 0.2], [x / 3, -1.2]]).picture(size=(320, 240)).png) for x in (-1.5, 1.5))
        self.assertGreater(np.mean(np.abs(left - right).max(axis=2) > 50), 0.005)
        for options in ({"view": "banana"}, {"size": 600}, {"size": (0, 0)}):
            self.assertRaises(iklab.InputError, robot.picture, **options)

    def test_a_motion_is_animated(self):
        page = iklab.Robot("planar-2r").follow([[1, 1], [1.1, 1]])._repr_mimebundle_()["text/html"]
        self.assertGreater(Image.open(io.BytesIO(base64.b64decode(re.search('base64,(.*)"', page)[1]))).n_frames, 3)

    def test_a_name_stays_text(self):
        name = "<script>alert(1)</script>"
        text = (SAMPLES / "gripper-arm/arm.urdf").read_text()
        joint = iklab.Robot.from_text(text).joint_names[0]
        robot = iklab.Robot.from_text(text.replace(f'"{joint}"', f'"{html.escape(name)}"'))
        for page in (robot.ik(robot.fk())._repr_mimebundle_()["text/html"],
                     iklab.check_fk(robot, lambda q: name, count=10)._repr_html_()):
            self.assertIn(html.escape(name), page)
            self.assertNotIn("<script", page)

    def test_the_live_view_is_a_frame_of_the_page_or_else_a_still(self):
        robot = iklab.Robot("scara")
        self.assertRegex(robot.live(page='https://example.org/"x/?old#old')._repr_html_(),
                         r'^<iframe src="https://example.org/&quot;x/\?embed=[a-z,]+#v1\.[\w-]+\.Z"')
        self.assertRegex(robot.live(page="iklab:")._repr_html_(), r"^<img .*IKLAB_PAGE")
        (self.folder / "iklab.js").touch()
        (self.folder / "index.html").write_text("the page")
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(robot.live(page=self.folder).address) as page:
            self.assertEqual(page.read(), b"the page")
        with self.assertRaises(iklab.InputError):
            robot.live(page="example.org")

    def test_the_window_needs_a_display_and_says_so(self):
        with self.assertRaisesRegex(iklab.RobotError, "(?i)display"):
            iklab.Robot("scara").show()

    def test_the_example_notebook_runs_and_shows_pictures(self):
        names, shown = {}, []
        for cell in json.loads(NOTEBOOK.read_text())["cells"]:
            if cell["cell_type"] == "code":
                *statements, last = ast.parse("".join(cell["source"])).body
                exec(compile(ast.Module(statements, []), "cell", "exec"), names)
                shown.append(eval(compile(ast.Expression(last.value), "cell", "eval"), names))
        robot, answer, gallery, determinant, errors, failed, passed, shares = shown
        for each in (robot, answer, gallery):
            self.assertGreater(pixels(base64.b64decode(each._repr_mimebundle_()["image/png"])).std(), 5)
        self.assertEqual((len(answer), passed.passed), (8, True))
        self.assertTrue(0 < shares["front elbow-up wrist-flipped"] < 1)
        self.assertIn("sin(q2)", str(determinant))
        self.assertLess(errors[-1], 1e-9)
        self.assertEqual({each.kind for each in failed.findings}, {"quadrant", "nan", "missed-branch"})
        self.assertEqual(len(re.findall("<img", failed._repr_html_())), 3)


@unittest.skipUnless(sys.platform == "linux", "the window is opened under Xvfb")
class Window(WithNoDisplay):
    def setUp(self):
        super().setUp()
        server = self.enterContext(subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-noreset"],
                                                    stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True))
        self.addCleanup(server.terminate)
        os.environ["DISPLAY"] = ":" + server.stdout.readline().strip()

    def assert_shows(self, window, report, solution):
        self.addCleanup(window.wait)
        self.addCleanup(window.kill)
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline and not (report.exists() and json.loads(report.read_text())["settled"]):
            time.sleep(0.05)
        state = json.loads(report.read_text())
        assert_allclose(state["q"], solution.q, atol=1e-7)
        self.assertEqual(state["branch"].replace(" · ", " "), solution.branch)

    def test_show_and_a_link_open_the_solution(self):
        robot = iklab.Robot(SAMPLES / "gripper-arm/arm.urdf")
        solution = robot.ik(robot.fk(robot.random_q(seed=1)), task=robot.task).allowed[-1]
        window = solution.show(wait=False)
        self.assert_shows(window, Path(window.args[window.args.index("--report") + 1]), solution)
        report = self.folder / "report.json"
        self.assert_shows(subprocess.Popen([sys.executable, "-B", "-m", "iklab", solution.link(), "--report", report]), report, solution)


if __name__ == "__main__":
    unittest.main()
