"""The Windows program under Wine. scripts/test-dist windows runs it."""
import json
import math
import os
import shutil
import subprocess
import tempfile
import time
import unittest
import zipfile
from pathlib import Path

from boards import BoardOnAPort
from driver import PATIENCE, PROGRAM, Display, Window
from meshes import write_meshed_robot

DIST = Path(__file__).resolve().parents[2] / "build" / "dist"
EXE = str(DIST / "windows" / "iklab.exe")
PREFIX = Path(os.environ["WINEPREFIX"])
ROBOT = Path(__file__).resolve().parents[1] / "samples" / "gripper-arm"
FOREIGN = "bräs 臂 рука 🦾"


def setUpModule():
    global display
    display = Display()
    unittest.addModuleCleanup(display.close)
    unittest.addModuleCleanup(subprocess.run, ["wineserver", "--kill"])
    os.environ["DISPLAY"] = display.name
    # Otherwise each run would start Wine's own services, and they would hold its pipes open.
    subprocess.run(["wineserver", "--persistent"], stderr=subprocess.DEVNULL, check=True)
    subprocess.run(["wine", "wineboot"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)


def wine(*words, **options):
    return subprocess.run(["wine", *map(str, words)], capture_output=True, timeout=120, **options)


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()) and time.monotonic() < deadline:
        time.sleep(0.05)
    return value


class WineWindow(Window):
    """With no window manager, Wine draws no frame, but leaves room for one."""

    def __init__(self, *arguments):
        super().__init__(display, *arguments, size="1280x720", program=("wine", EXE))
        place = dict(line.split("=") for line in self.xdotool("getwindowgeometry", "--shell", self.find("iklab")).split())
        self.corner = int(place["X"]), int(place["Y"])
        self.xdotool("windowfocus", place["WINDOW"])

    def xdotool(self, *words):
        return subprocess.run(["xdotool", *map(str, words)], env=self.environment, capture_output=True, text=True, timeout=PATIENCE).stdout

    def find(self, title):
        return self.xdotool("search", "--sync", "--onlyvisible", "--name", title).split()[-1]

    def do(self, *words):
        words = list(words)
        for index in [index for index, word in enumerate(words) if word == "mousemove"]:
            words[index + 1:index + 3] = [value + shift for value, shift in zip(words[index + 1:index + 3], getattr(self, "corner", (0, 0)))]
        super().do(*words)

    def answer_dialog(self, title):
        """Pastes what `copy` has put on the clipboard into the system's file dialog."""
        self.xdotool("windowfocus", "--sync", self.find(title), "sleep", 2, "key", "ctrl+v", "sleep", 1, "key", "Return")
        return self.wait_for(lambda report: report["notice"] and report["settled"])


class WindowsTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()), FOREIGN)
        self.folder.mkdir()
        for state in PREFIX.glob("drive_c/users/*/AppData/Local/iklab"):
            shutil.rmtree(state)

    def copy(self, path):
        """Call it early, since Wine notices a new clipboard only now and then."""
        owner = subprocess.Popen(["xclip", "-quiet", "-selection", "clipboard"], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL,
                                 stderr=subprocess.DEVNULL)
        self.addCleanup(owner.wait)
        self.addCleanup(owner.kill)
        with owner.stdin as text:
            text.write(windows_path(path).encode())


class Smoke(WindowsTest):
    """What CI runs."""

    def test_a_command_solves_a_robot_at_a_path_in_any_script(self):
        shutil.copytree(ROBOT, self.folder, dirs_exist_ok=True)
        for program in (EXE, EXE[:-3] + "com"):
            done = wine(program, "solve", "planar-2r", "--target", "1,1", "--json")
            self.assertNotIn(b"\r", done.stdout)
            self.assertEqual(len(json.loads(done.stdout)["solutions"]), 2)
            self.assertEqual(wine(program, "solve", "planar-2r", "--target", "9,9").returncode, 1)
        for path in (windows_path(self.folder / "arm.urdf"), self.folder / "arm.urdf"):  # the second replaces the first
            done = wine(EXE, "export", path, "-o", f"{FOREIGN}.iklab", cwd=self.folder)
            self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(sorted(file.name for file in self.folder.iterdir()), ["arm.urdf", f"{FOREIGN}.iklab", "cube.obj"])
        self.assertIn(f"{FOREIGN}.urdf: cannot open it", wine(EXE, "solve", f"{FOREIGN}.urdf").stderr.decode())

    def test_a_target_is_dragged_and_saved_through_the_systems_dialog(self):
        self.copy(self.folder / f"{FOREIGN}.iklab")
        with WineWindow("puma560") as window:
            start = window.report["target"]
            dragged = window.drag("Target", (-30, 20), steps=2)[-1]
            self.assertGreater(math.dist(dragged["target"], start), 0.03)
            self.assertLess(math.dist(dragged["target"], dragged["tool"]), 1e-9)
            window.click_at_once("Save")
            window.answer_dialog("Save the scene")
        reopened = json.loads(wine(EXE, "fk", windows_path(self.folder / f"{FOREIGN}.iklab"), "--json").stdout)
        self.assertLess(math.dist(reopened["position"], dragged["target"]), 1e-9)

    def test_the_installer_installs_and_uninstalls(self):
        def registry(key):
            return wine("reg", "query", f"HKCU\\{key}", "/s").stdout.decode()
        wine("reg", "add", "HKCU\\Environment", "/v", "Path", "/t", "REG_EXPAND_SZ", "/d", "%USERPROFILE%\\bin", "/f")
        self.assertEqual(wine(next(DIST.glob("*-installer.exe")), "/S").returncode, 0)
        folder = next(PREFIX.glob("drive_c/users/*/AppData/Local/Programs/iklab"))
        self.assertEqual(wine(folder / "iklab.com", "--version").stdout[:6], b"iklab ")
        self.assertEqual(len(list(PREFIX.glob("drive_c/users/**/Start Menu/Programs/iklab.lnk"))), 1)
        self.assertIn('iklab.exe" "%1"', registry("Software\\Classes\\iklab.iklesson"))
        self.assertRegex(registry("Environment"), r"%USERPROFILE%\\bin;C:.*\\Programs\\iklab")
        wine(folder / "uninstall.exe", "/S")
        self.assertTrue(until(lambda: not folder.exists() and "iklab" not in registry("Environment")))
        self.assertIn("%USERPROFILE%\\bin", registry("Environment"))
        self.assertNotIn("iklab", registry("Software\\Classes"))
        self.assertEqual(list(PREFIX.glob("drive_c/users/**/Start Menu/Programs/iklab.lnk")), [])


class Program(WindowsTest):
    def test_it_needs_only_what_windows_has_and_opens_no_console(self):
        headers = subprocess.run(["x86_64-w64-mingw32-objdump", "-p", EXE], capture_output=True, text=True).stdout
        self.assertIn("(Windows GUI)", headers)
        needed = {line.split()[-1].lower().removesuffix(".dll") for line in headers.splitlines() if "DLL Name" in line}
        self.assertLessEqual(needed, {"kernel32", "msvcrt", "user32", "gdi32", "shell32", "advapi32", "comdlg32", "ole32", "imm32"})
        self.assertEqual(zipfile.ZipFile(next(DIST.glob("*-windows.zip"))).read("iklab.exe"), Path(EXE).read_bytes())

    def test_a_path_that_is_too_long_for_the_installer_is_left_alone(self):
        path = ";".join(f"C:\\tools\\number{number}" for number in range(600))
        wine("reg", "add", "HKCU\\Environment", "/v", "Path", "/t", "REG_EXPAND_SZ", "/d", path, "/f")
        wine(next(DIST.glob("*-installer.exe")), "/S")
        self.assertEqual(wine("reg", "query", "HKCU\\Environment", "/v", "Path").stdout.split()[-1].decode(), path)
        wine("reg", "delete", "HKCU\\Environment", "/v", "Path", "/f")

    def test_work_outlasts_a_crash_and_a_running_windows_work_is_not_offered(self):
        with WineWindow() as first:
            edited = first.enter("Link 1 length", "0.9")
            self.assertTrue(until(lambda: list(PREFIX.glob("drive_c/users/*/AppData/Local/iklab/unsaved*.iklab"))))
            with WineWindow() as second:
                self.assertNotIn("Restore it", second.report["widgets"])
        with WineWindow() as third:
            self.assertEqual(third.click("Restore it")["readouts"], edited["readouts"])

    def test_a_meshed_robot_opens_and_is_drawn(self):
        write_meshed_robot(self.folder)
        self.copy(self.folder / "arm.urdf")
        with WineWindow() as window:
            window.do("key", "ctrl+o")
            opened = window.answer_dialog("Open a scene")
            self.assertEqual((opened["robot"], opened["meshes"]), ("Gelenkarm für Übungen", 4))
        self.assertEqual(wine(EXE, "render", "arm.urdf", "-o", "arm.png", cwd=self.folder).returncode, 0)
        self.assertEqual((self.folder / "arm.png").read_bytes()[:8], b"\x89PNG\r\n\x1a\n")

    def test_piped_targets_bring_a_board_on_a_com_port_where_linux_does(self):
        listener = subprocess.run([PROGRAM, "export", "desk-3r", "--format", "listen-python", "-o", "-"], capture_output=True, text=True).stdout
        boards = [BoardOnAPort(listener) for _ in range(2)]
        for board in boards:
            self.addCleanup(board.close)
        port = PREFIX / "dosdevices" / "com27"
        port.unlink(missing_ok=True)
        port.symlink_to(boards[0].port)
        done = wine(EXE, "live", "desk-3r", "--port", "COM27", input=b"0.14,0.03,0.02\n")
        self.assertEqual(done.returncode, 0, done.stderr)
        subprocess.run([PROGRAM, "live", "desk-3r", "--port", boards[1].port], input=b"0.14,0.03,0.02\n", capture_output=True, check=True)
        self.assertEqual((len(boards[0].chip.pulses()), boards[0].chip.pulses()), (3, boards[1].chip.pulses()))
        self.assertIn(b"COM28: there is no such port", wine(EXE, "live", "desk-3r", "--port", "COM28", input=b"").stderr)


if __name__ == "__main__":
    unittest.main()
