"""The Python package as its users get it: installed by pip into a fresh environment, outside the checkout."""
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
USE = """
import iklab, numpy
robot = iklab.Robot("puma560")
answer = robot.ik(robot.fk([0.3, 0.5, -0.4, 0.2, 0.7, 0.1]))
print(len(answer), len(robot.ik_batch(numpy.tile(robot.fk(), (10, 1, 1))).q), answer.picture().png[1:4].decode(), iklab.__file__)
"""


class Installed(unittest.TestCase):
    def run_there(self, *words):
        done = subprocess.run(words, cwd=self.folder, env=self.environment, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def install_and_use(self, requirement):
        """NumPy and pip are the system's, so nothing is downloaded."""
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="a course ")))
        self.environment = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "DISPLAY")}
        self.run_there(sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", "env")
        self.run_there("env/bin/python", "-m", "pip", "install", "--no-index", "--no-cache-dir", requirement)
        self.assertIn(f"8 80 PNG {self.folder}/env/", self.run_there("env/bin/python", "-c", USE))
        self.assertIn("elbow-up", self.run_there("env/bin/iklab", "solve", "planar-2r", "--target", "1,1"))
        (package,) = self.folder.glob("env/lib/*/site-packages/iklab")
        self.assertTrue((package / "py.typed").is_file() and (package / "_core.pyi").is_file())
        return package


class Smoke(Installed):
    def test_the_wheel_works_and_needs_only_the_c_libraries(self):
        (wheel,) = (ROOT / "build/dist").glob("iklab-*.whl")
        package = self.install_and_use(wheel)
        self.environment["LD_LIBRARY_PATH"] = str(package / "lib/spare")
        loaded = self.run_there("ldd", *package.glob("_core.*.so"), package / "bin/iklab")
        foreign = {name for name, path in re.findall(r"(\S+)\.so\S* => (.*)", loaded) if not path.startswith(str(package))}
        self.assertLessEqual(foreign, {"libc", "libm", "libdl", "librt", "libpthread", "libstdc++", "libgcc_s", "libz"})

    def test_the_program_draws_on_a_server_that_has_no_display_libraries(self):
        (wheel,) = (ROOT / "build/dist").glob("iklab-*.whl")
        package = self.install_and_use(wheel)
        # Under another name, EGL is a library that only the wheel has.
        (package / "lib/spare/libEGL.so.1").rename(package / "lib/spare/libAbsent.so.1")
        self.run_there("patchelf", "--replace-needed", "libEGL.so.1", "libAbsent.so.1", package / "bin/iklab")
        self.environment["__EGL_VENDOR_LIBRARY_DIRS"] = str(self.folder)  # it finds no driver there
        shown = self.run_there("env/bin/python", "-c", "import iklab; print(iklab.Robot('planar-2r')._repr_mimebundle_())")
        self.assertRegex(shown, "(?s)image/svg.*elbow-up")


class FromSource(Installed):
    def test_pip_builds_it_from_a_git_url(self):
        self.install_and_use(f"git+{ROOT.as_uri()}")


if __name__ == "__main__":
    unittest.main()
