"""A maker's package is dropped as a zip, and its target is dragged. The desktop and the page take the same steps."""
import math
import shutil
from pathlib import Path


def drop_and_drag(test, screen, drop, folder):
    samples = Path(__file__).parents[1] / "samples" / "shipped"
    drop(Path(shutil.make_archive(str(folder / "description"), "zip", samples)))
    screen.wait_for(lambda report: "arm_description/urdf/arm.urdf.xacro" in report["widgets"])
    test.assertNotIn("arm_common/urdf/parts.xacro", screen.report["widgets"])
    for place in ("arm_description/urdf/arm.urdf.xacro", "Argument model", "long", "Open this robot"):
        opened = screen.click(place)
    test.assertEqual(opened["robot"], "long arm")
    dragged = screen.drag("Target", (-40, 25), steps=2)[-1]
    test.assertGreater(math.dist(dragged["target"], opened["target"]), 0.02)
    turn, lift, elbow = dragged["q"]
    out = 0.5 * math.cos(lift) + 0.25 * math.cos(lift + elbow)
    tool = (out * math.cos(turn), out * math.sin(turn), 0.1 - 0.5 * math.sin(lift) - 0.25 * math.sin(lift + elbow))
    test.assertLess(math.dist(tool, dragged["target"]), 1e-9)
