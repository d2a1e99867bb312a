"""Our URDF in MuJoCo and urdfdom, our MJCF in motion, and our LaTeX in pdflatex."""
import json
import math
import os
import random
import re
import subprocess
import unittest
from xml.etree import ElementTree

from avr import run
from test_commands import CommandTest


class Descriptions(CommandTest):
    def mujoco(self, *words):
        return [float(word) for word in run(os.environ["MUJOCO_FK"], *words, folder=self.folder).split()]

    def scene(self, preset):
        return json.loads(self.iklab("export", preset, "--format", "iklab", "-o", "-").stdout)

    def test_mujoco_and_urdfdom_take_the_urdf_of_every_preset_that_is_a_tree(self):
        presets = re.findall(r"^  ([a-z0-9-]+) ", self.iklab("--help").stdout.split("Presets:")[1], re.M)
        scenes = {preset: scene for preset in presets if "design" not in (scene := self.scene(preset)).get("body", {})}
        self.assertGreaterEqual(len(scenes), 18)
        draw = random.Random(1)
        for preset, scene in scenes.items():
            with self.subTest(preset):
                self.iklab("export", preset, "-o", "robot.urdf")
                self.assertNotIn("Error", subprocess.run(["check_urdf", "robot.urdf"], cwd=self.folder, text=True, capture_output=True, check=True).stderr)
                for limit in ElementTree.parse(self.folder / "robot.urdf").iter("limit"):
                    self.assertGreater(min(float(limit.get("effort")), float(limit.get("velocity"))), 0)
                self.assertTrue(all(map(math.isfinite, self.mujoco("robot.urdf"))))
                if "body" in scene:
                    continue
                joints = [joint for joint in scene["robot"]["joints"] if joint["type"] != "fixed"][:len(scene["q"])]
                q = [draw.uniform(-1, 1) for _ in joints]
                feed = ",".join(joint["name"] for joint in joints) + "\n" + ",".join(map(repr, q))
                ours = json.loads(self.iklab("fk", preset, "--tip", joints[-1]["child"], "--joints", "-", "--json", feed=feed).stdout)
                self.assertLess(math.dist(ours["position"], self.mujoco("robot.urdf", joints[-1]["child"], *q)[:3]), 1e-9)

    def test_a_locked_joint_holds_in_mujoco_while_the_next_one_falls(self):
        scene = self.scene("desk-3r")
        scene["robot"]["joints"][1]["limits"] = [0, 0]
        (self.folder / "locked.iklab").write_text(json.dumps(scene))
        self.iklab("export", "locked.iklab", "-o", "locked.xml")
        self.assertLess(max(map(abs, self.mujoco("locked.xml"))), 0.03, "the actuators hold the arm straight out")
        limp = re.sub(r'<actuator>.*</actuator>| (damping|armature)="[^"]*"', "", (self.folder / "locked.xml").read_text(), flags=re.S)
        (self.folder / "locked.xml").write_text(limp)
        _, locked, free, *_ = self.mujoco("locked.xml")
        self.assertLess(abs(locked), 0.02)
        self.assertGreater(abs(free), 0.1)

    def test_the_actuators_hold_an_arm_with_parallelograms_level(self):
        self.iklab("export", "mearm", "-o", "mearm.xml")
        _, shoulder, elbow, *levelling = self.mujoco("mearm.xml")
        self.assertAlmostEqual(elbow, math.radians(-20), delta=0.03)  # the limit that is nearest to zero
        self.assertAlmostEqual(shoulder + elbow + sum(levelling[:2]), 0, delta=0.005)

    def test_pdflatex_sets_a_table_whatever_its_joints_are_called(self):
        letters = [chr(c) for c in [*range(1, 0x180), *range(0x391, 0x3CA), *range(0x2080, 0x208A)]] + list("ϑϕϵ′−–—’плечо肩🦾")
        scene = self.scene("ur5")
        for i, joint in enumerate(scene["robot"]["joints"][:6]):
            joint["name"] = "θ1" if i == 0 else "".join(letters[i - 1::5])
        (self.folder / "named.iklab").write_text(json.dumps(scene))
        tables = [self.iklab("export", robot, "--format", form, "-o", "-").stdout
                  for robot in ("named.iklab", "stanford", "panda") for form in ("latex", "latex-mdh")]
        self.assertIn(r"{\ensuremath{\theta}1}", tables[0])
        (self.folder / "report.tex").write_text("\\documentclass{article}\\begin{document}\n" + "\n".join(tables) + "\\end{document}\n")
        done = subprocess.run(["pdflatex", "-interaction=nonstopmode", "-no-shell-escape", "report.tex"], cwd=self.folder, capture_output=True)
        self.assertEqual(done.returncode, 0, re.findall(r"^!.*\n.*\n.*", done.stdout.decode(errors="replace"), re.M))

    def test_pdflatex_sets_a_whole_derivation_with_its_figure(self):
        for robot, *words in (("puma560", "--book", "craig", "--target", "0.5,0.2,0.9", "--rpy", "120,30,40"), ("panda",), ("desk-4r",)):
            self.iklab("derive", robot, *words, "-o", "my arm.tex")
            done = subprocess.run(["pdflatex", "-interaction=nonstopmode", "-no-shell-escape", "my arm.tex"], cwd=self.folder, capture_output=True)
            self.assertEqual(done.returncode, 0, re.findall(r"^!.*\n.*\n.*", done.stdout.decode(errors="replace"), re.M))
            self.assertIn(b"my-arm-figure.pdf", done.stdout)


if __name__ == "__main__":
    unittest.main()
