"""iklab follow and the generated code for closed chains and bodies, against their geometry."""
import csv
import ctypes
import io
import json
import math
import subprocess
import unittest

import numpy as np
from boards import run_program, run_sketch
from linkages import CRANK, GROUND, ROD, delta_tool, five_bar_ink, five_bar_tool, off_the_strokes, played_ink
from test_commands import CommandTest

SHIM = """#include "arm.h"
int ik(const double* t, int branch, double* q) {
  arm_real r[ARM_JOINTS] = {0};
  const int status = (int)arm_ik(%s, branch, 1, r);
  for (int i = 0; i < ARM_JOINTS; ++i) q[i] = (double)r[i];
  return status;
}
int self_check(void) { return arm_self_check(); }
"""


def columns(text, *names):
    return np.array([[float(row[name]) for name in names] for row in csv.DictReader(io.StringIO(text))])


class Following(CommandTest):
    def test_a_five_bars_table_and_programs_trace_the_word(self):
        self.iklab("follow", "five-bar", "--text", "iklab", "-o", "word.iklab")
        drawing = json.loads((self.folder / "word.iklab").read_text())["body"]["path"]["text"]
        strokes = [drawing["xyz"][:2] + drawing["scale"] * np.array(stroke) for stroke in drawing["strokes"]]
        lines = [stroke for stroke in strokes if len(stroke) > 1]
        table = self.iklab("follow", "word.iklab", "-o", "-").stdout
        self.assertNotIn("elbow", table.splitlines()[0])
        rows = columns(table, "left motor", "right motor", "gripper", "left motor speed")
        self.assertLess(max(off_the_strokes(five_bar_tool(*row[:2]), lines) for row in rows[::5] if row[2] == 1), 5e-4)
        self.assertLessEqual(np.abs(rows[:, 3]).max(), math.radians(120) + 1e-6)
        sketch = self.iklab("export", "word.iklab", "--format", "play-arduino", "-o", "-").stdout
        program = self.iklab("export", "word.iklab", "--format", "play-python", "-o", "-")
        self.assertIn("left motor is at 135", program.stderr)
        for ink in (played_ink(program.stdout), five_bar_ink(run_sketch(sketch, self.folder)[0])):
            self.assertEqual(len(ink), len(strokes))
            # One count of the chip is 0.44°, which is nearly 5 mm at the end of each crank.
            self.assertLess(max(off_the_strokes(point, lines) for stroke in ink for point in stroke[::5]), 0.007)
            for wanted, drawn in zip(strokes, ink):
                self.assertLess(max(np.linalg.norm(drawn - point, axis=1).min() for point in wanted), 0.007)

    def test_a_delta_goes_straight_between_its_targets(self):
        corners = np.array([(-0.15, 0, -0.45), (-0.15, 0, -0.55), (-0.15, 0, -0.45), (0.1, 0.12, -0.45), (0.1, 0.12, -0.55)])
        feed = "x,y,z\n" + "".join(f"{x},{y},{z}\n" for x, y, z in corners)
        motors = columns(self.iklab("follow", "delta", "--targets", "-", "-o", "-", feed=feed).stdout, "motor 1", "motor 2", "motor 3")
        tools = [delta_tool(*row) for row in motors]
        self.assertLess(max(off_the_strokes(tool, [corners]) for tool in tools), 1e-5)
        np.testing.assert_allclose([tools[0], tools[-1]], corners[[0, -1]], atol=1e-9)

    def test_a_path_stops_before_a_type_2_singularity_and_says_where(self):
        feed = "x,y\n0,0.95\n0,0.1\n"
        refused = self.iklab("follow", "five-bar", "--targets", "-", "-o", "down.py", feed=feed, status=1).stderr
        self.assertIn("type II singularity", refused)
        self.assertFalse((self.folder / "down.py").exists())
        # The rods are in one line where each elbow is a rod's length from the axis.
        singular = math.sqrt(CRANK**2 - (ROD - GROUND / 2)**2)
        self.assertAlmostEqual(float(refused.split()[1].rstrip("%")), 100 * (0.95 - singular) / 0.85, delta=2.5)
        beyond = "x,y\n0,0.15\n0,0.1\n"
        self.assertIn("other assembly mode", self.iklab("follow", "five-bar", "--targets", "-", feed=beyond, status=1).stderr)
        self.assertIn("by hand", self.iklab("follow", "five-bar", "--targets", "-", "--mode", "out,out", feed=beyond).stderr)

    def test_options_that_do_not_fit_the_robot_are_refused(self):
        for robot, option, value, says in (("five-bar", "--mode", "up", "out,in"), ("ur5", "--mode", "out", "closed chain"),
                                           ("delta", "--link", "tool", "no loops"), ("humanoid", "--link", "paw", "paw"),
                                           ("five-bar", "--near", "1,2", "serial chain")):
            self.assertIn(says, self.iklab("follow", robot, "--text", "I", option, value, status=2).stderr)
        self.assertIn("positions", self.iklab("follow", "delta", "--targets", "-", feed="x,y,z,roll,pitch,yaw\n0,0,-0.5,0,0,1\n", status=2).stderr)
        self.assertIn("prismatic", self.iklab("follow", "stewart", "--text", "I", "-o", "legs.py", status=2).stderr)

    def test_solve_names_what_a_mode_or_a_body_hits(self):
        for robot, centre, status in (("five-bar", [-0.63, 0.5, 0], 0), ("humanoid", [0.37, -0.31, 0.95], 1)):
            scene = json.loads(self.iklab("export", robot, "--format", "iklab", "-o", "-").stdout)
            scene["body"]["surroundings"] = {"obstacles": [{"kind": "sphere", "xyz": centre, "size": [0.05] * 3}]}
            (self.folder / "hit.iklab").write_text(json.dumps(scene))
            self.assertRegex(self.iklab("solve", "hit.iklab", status=status).stdout, "excluded: .* into sphere 1")
            first = self.answer("hit.iklab", status=status)["solutions"][0]
            self.assertEqual([(hit["kind"], hit["obstacle"], hit["by"]) for hit in first["violations"]], [("collision", 1, -first["clearance"])])

    def test_a_bodys_walk_is_written_with_its_base(self):
        scene = json.loads(self.iklab("export", "humanoid", "--format", "iklab", "-o", "-").stdout)
        scene["body"]["footprints"] = [[0.15, -0.09], [0.3, 0.09], [0.3, -0.09]]
        (self.folder / "walk.iklab").write_text(json.dumps(scene))
        table = self.iklab("follow", "walk.iklab", "-o", "-").stdout
        self.assertEqual(table, self.iklab("export", "walk.iklab", "--format", "trajectory-csv", "-o", "-").stdout)
        forward = columns(table, "base x")
        self.assertAlmostEqual(forward[-1, 0] - forward[0, 0], 0.3, delta=0.05)
        scene["body"]["surroundings"] = {"obstacles": [{"kind": "box", "xyz": [0.35, 0, 0.2], "size": [0.02, 0.5, 0.2]}]}
        (self.folder / "walk.iklab").write_text(json.dumps(scene))
        self.assertIn("hits box 1", self.iklab("follow", "walk.iklab", "-o", "-", status=1).stderr)


class GeneratedCode(CommandTest):
    def python(self, robot):
        arm = run_program(self.iklab("export", robot, "--format", "python", "-o", "-").stdout, "arm")[0]
        arm["self_check"]()
        return arm

    def c(self, robot, arguments, *flags):
        self.iklab("export", robot, "-o", "arm.h")
        (self.folder / "shim.c").write_text(SHIM % ", ".join(f"(arm_real)t[{i}]" for i in range(arguments)))
        library = self.folder / f"{robot}{len(flags)}.so"
        subprocess.run(["cc", "-std=c99", "-pedantic", "-Wall", "-Wextra", "-Wdouble-promotion", "-Werror", "-shared", "-fPIC", *flags,
                        "shim.c", "-o", library, "-lm"], cwd=self.folder, check=True)
        code = ctypes.CDLL(str(library))
        self.assertEqual(code.self_check(), 1)
        return code

    def test_every_closed_chain_passes_its_own_check(self):
        for robot, arguments in (("four-bar", 2), ("five-bar", 2), ("delta", 3), ("stewart", 6)):
            self.python(robot)
            self.c(robot, arguments)
            self.c(robot, arguments, "-DARM_SINGLE_PRECISION")

    def test_the_inverse_undoes_the_geometry_in_python_and_in_c(self):
        rng = np.random.default_rng(1)
        for robot, tool_at, low, high in (("five-bar", five_bar_tool, (100, 30), (150, 80)), ("delta", delta_tool, (-20,) * 3, (70,) * 3)):
            arm, code = self.python(robot), self.c(robot, len(low))
            for q in np.radians(rng.uniform(low, high, (200, len(low)))):
                tool = tool_at(*q)
                np.testing.assert_allclose(arm["ik"](*tool, branch=" ".join(["out"] * len(q))), q, atol=1e-8)
                np.testing.assert_allclose(arm["fk"](list(q))[0][:len(q)], tool, atol=1e-10)
                found = (ctypes.c_double * len(q))()
                self.assertEqual(code.ik((ctypes.c_double * len(q))(*tool), 0, found), 0)
                np.testing.assert_allclose(list(found), q, atol=1e-8)

    def test_a_mode_has_iklabs_name_and_a_target_beyond_type_2_is_refused(self):
        arm = self.python("five-bar")
        listed = {mode["branch"]: mode["q"] for mode in self.answer("five-bar", "--target", "0.2,0.9")["solutions"]}
        found = arm["ik_all"](0.2, 0.9)
        self.assertGreater(len(found), 2)
        for name, q in found.items():
            np.testing.assert_allclose(np.exp(1j * np.array(q)), np.exp(1j * np.array(listed[name])), atol=1e-9)
        self.assertRaisesRegex(arm["Unreachable"], "reach", arm["ik"], 0, 0.1, branch="out out")

    def test_a_motors_servo_is_kept_and_limits_it(self):
        scene = json.loads(self.iklab("export", "five-bar", "--format", "iklab", "-o", "-").stdout)
        for joint, zero, channel in ((scene["robot"]["joints"][0], -0.8, 3), (scene["robot"]["joints"][3], 0.8, 7)):
            joint["servo"] = {"zero": zero, "range": [0, math.pi], "pulse_us": [600, 2400], "channel": channel}
        (self.folder / "plotter.iklab").write_text(json.dumps(scene))
        arm = self.python("plotter.iklab")
        q = arm["ik"](0, 1)
        np.testing.assert_allclose(arm["servo_angles"](q), np.degrees([q[0] - 0.8, q[1] + 0.8]))
        stopped = self.iklab("follow", "plotter.iklab", "--targets", "-", feed="x,y\n0,1\n1,0.55\n", status=1).stderr
        self.assertIn("left motor meets its limit", stopped)


if __name__ == "__main__":
    unittest.main()
