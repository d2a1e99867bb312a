"""A robot's own shapes and its tool point, on the command line."""
import json
import shutil
import unittest
from pathlib import Path

from test_commands import CommandTest

SAMPLE = Path(__file__).resolve().parents[1] / "samples" / "gripper-arm"


class Collisions(CommandTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(SAMPLE, self.folder, dirs_exist_ok=True)

    def test_a_link_that_is_hit_is_named_and_so_is_one_that_stands_in(self):
        scene = json.loads(self.iklab("export", "arm.urdf", "--format", "iklab", "-o", "-").stdout)
        scene["surroundings"] = {"obstacles": [{"kind": "sphere", "xyz": [0.305, 0.01, 0.09], "size": [0.01] * 3}]}
        (self.folder / "a.iklab").write_text(json.dumps(scene))
        words = ("solve", "a.iklab", "--target", "0.2,0,0.09", "--elevation", "0", "--json")
        solutions = json.loads(self.iklab(*words, status=1).stdout)["solutions"]
        [[hit]] = [solution["violations"] for solution in solutions if solution["within_limits"]]
        self.assertEqual((hit["link"], hit["link_name"], round(hit["by"], 6)), (4, "jaw", 0.005))
        (self.folder / "cube.obj").unlink()
        self.assertIn('link "jaw" collides as a capsule (cube.obj: not found)', self.iklab(*words).stderr)
        self.assertIn("cube.obj: not found", self.iklab("fk", "arm.urdf", "--tool-point", "fingertips", status=2).stderr)

    def test_a_word_is_written_only_with_the_end_of_the_hand(self):
        refused = self.iklab("follow", "arm.urdf", "--text", "L", status=1).stderr
        self.assertRegex(refused, r"(?s)hits the paper.*--tool-point fingertips")
        found, typed = (self.iklab("follow", "arm.urdf", "--text", "L", "--tool-point", point).stdout
                        for point in ("fingertips", "10 cm,0,0"))
        self.assertEqual(found, typed)


if __name__ == "__main__":
    unittest.main()
