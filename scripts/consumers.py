#!/usr/bin/python3 -B
"""Hands iklab's exports to the programs that they are for: MuJoCo, MicroPython, avr-gcc with Arduino's core, and NumPy.

MicroPython is taken from the path, or else from conda-forge through micromamba.
"""
from __future__ import annotations

import json
import math
import random
import shutil
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ARDUINO = Path("/usr/share/arduino/hardware/arduino/avr")
ARMS = ["planar-3r", "scara", "desk-3r", "desk-4r", "puma560", "stanford", "panda"]
PICO_HEAP = "180K"  # a Pico has 264 KB, and its objects are half the size of a desktop's
UNO_FLASH, UNO_RAM, UNO_STACK = 32256, 2048, 1200  # the numerical solver's arrays are about 1000 bytes of that stack
SKETCH = """#include <Arduino.h>
#include <Wire.h>
#include "arm.h"
void setup() {
  Wire.begin();
  arm_pca9685_begin(&arm_wire);
  const arm_real q[ARM_JOINTS] = {0};
  if (arm_self_check()) arm_pca9685_move(&arm_wire, q);
}
void loop() {}
"""
SCREW_CHECK = """
import sys
from scipy.linalg import expm
def motion(s, value):
    return expm(value * np.array([[0, -s[2], s[1], s[3]], [s[2], 0, -s[0], s[4]], [-s[1], s[0], 0, s[5]], [0, 0, 0, 0]]))
q = [float(word) for word in sys.argv[1:]]
space = np.linalg.multi_dot([*map(motion, Slist.T, q), M])
assert np.allclose(space, np.linalg.multi_dot([M, *map(motion, Blist.T, q)]), atol=1e-12)
print(*space[:3, 3], *space[:3, :3].flat)
"""


def run(*words: object, folder: Path | None = None, feed: str | None = None) -> str:
    done = subprocess.run(list(map(str, words)), cwd=folder, input=feed, text=True, capture_output=True)
    if done.returncode != 0:
        raise SystemExit(f"{' '.join(map(str, words))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def iklab(*words: object, feed: str | None = None) -> str:
    return run(ROOT / "build" / "iklab", *words, feed=feed)


def with_servos(preset: str, folder: Path) -> tuple[Path, list[str]]:
    """The preset as a scene with masses and a wide servo on each turning joint, and the names of its joints."""
    scene = json.loads(iklab("export", preset, "--format", "iklab", "-o", "-"))
    joints = [joint for joint in scene["robot"]["joints"] if joint["type"] != "fixed"][:len(scene["q"])]
    for channel, joint in enumerate(joints):
        if joint["type"] != "prismatic":
            joint["servo"] = {"zero": math.pi, "range": [0, math.tau], "pulse_us": [500, 2500], "channel": channel}
    scene["robot"]["links"][1]["inertial"] = {"mass": 0.3, "inertia": [1e-3, 1e-4, 0, 2e-3, 0, 2e-3], "rpy": [0.3, 0.2, 0.1]}
    path = folder / "arm.iklab"
    path.write_text(json.dumps(scene))
    return path, [joint["name"] for joint in joints]


def gap_to_iklab(scene: Path, names: list[str], consumer: list[object]) -> float:
    """`consumer` takes joint values, and prints a position and a rotation matrix."""
    draw = random.Random(1)
    q = [draw.uniform(-2, 2) for _ in names]
    pose = json.loads(iklab("fk", scene, "--joints", "-", "--json", feed=",".join(names) + "\n" + ",".join(map(repr, q))))
    w, x, y, z = pose["quaternion"]
    rotation = [1 - 2 * (y * y + z * z), 2 * (x * y - w * z), 2 * (x * z + w * y), 2 * (x * y + w * z), 1 - 2 * (x * x + z * z),
                2 * (y * z - w * x), 2 * (x * z - w * y), 2 * (y * z + w * x), 1 - 2 * (x * x + y * y)]
    gap = math.dist(pose["position"] + rotation, [float(word) for word in run(*consumer, *q).split()])
    if not gap < 1e-9:
        raise SystemExit(f"{consumer[0]} is {gap} away from iklab")
    return gap


def find_micropython() -> str:
    fetched = ROOT / "build" / "micropython"
    if not shutil.which("micropython") and not fetched.exists():
        if not shutil.which("micromamba"):
            raise SystemExit("Put micropython on the path, or micromamba, which can fetch it from conda-forge.")
        print("Fetching MicroPython from conda-forge", flush=True)
        run("micromamba", "create", "-y", "-q", "-p", fetched, "-c", "conda-forge", "micropython")
    return shutil.which("micropython") or str(fetched / "bin" / "micropython")


def build_for_uno(folder: Path, sketch: str = SKETCH) -> tuple[int, int]:
    """Links a sketch with Arduino's core and Wire, and returns the flash and the static RAM that it takes."""
    core, wire = ARDUINO / "cores/arduino", ARDUINO / "libraries/Wire/src"
    flags = ["-mmcu=atmega328p", "-Os", "-DF_CPU=16000000L", "-DARDUINO=10819", "-DDECIMAL_DIG=9", "-ffunction-sections", "-fdata-sections",
             "-I", core, "-I", ARDUINO / "variants/standard", "-I", wire]
    as_cpp = ["avr-g++", "-std=gnu++11", "-fno-exceptions", "-fno-threadsafe-statics", *flags]
    if not (folder / "main.o").exists():
        run("avr-gcc", *flags, "-c", core / "wiring.c", core / "wiring_digital.c", core / "hooks.c", wire / "utility/twi.c", folder=folder)
        run(*as_cpp, "-c", *(core / f"{name}.cpp" for name in ("main", "Print", "Stream", "abi", "WString", "HardwareSerial", "HardwareSerial0")), wire / "Wire.cpp", folder=folder)
        # An archive, as Arduino's own build makes, so that only a sketch that uses Serial pays for its buffers.
        run("avr-ar", "rcs", "core.a", *folder.glob("*.o"), folder=folder)
    (folder / "sketch.cpp").write_text(sketch)
    run(*as_cpp, "-Wall", "-Wextra", "-Werror", "-Wl,--gc-sections", "sketch.cpp", "core.a", "-lm", "-o", "sketch.elf", folder=folder)
    text, data, bss = map(int, run("avr-size", folder / "sketch.elf").splitlines()[1].split()[:3])
    if text + data > UNO_FLASH or data + bss + UNO_STACK > UNO_RAM:
        raise SystemExit(f"The sketch does not fit an Uno: {text + data} bytes of flash, {data + bss} of RAM")
    return text + data, data + bss


def try_motion_programs(folder: Path, micropython: str) -> None:
    """The player and the listener for a desk arm that writes a word."""
    iklab("follow", "desk-4r", "--text", "Hello", "-o", folder / "word.iklab")
    (folder / "machine.py").write_text("class I2C:\n    def __init__(self, bus): pass\n    def writeto_mem(self, *_): pass\n")
    for name, trial in (("play", "play(usual_board(), 100)"), ("listen", "assert Listener(usual_board()).hear('S*83')[0] == 'A'")):
        flash, ram = build_for_uno(folder, iklab("export", folder / "word.iklab", "--format", f"{name}-arduino", "-o", "-"))
        iklab("export", folder / "word.iklab", "--format", f"{name}-python", "-o", folder / "program.py")
        run(micropython, "-X", f"heapsize={PICO_HEAP}", "-c", f"from program import *\n{trial}", folder=folder)
        print(f"{name:<30}{flash:>11}{ram:>9}  runs", flush=True)


def main() -> None:
    subprocess.run([ROOT / "scripts" / "packages", "lint", "consumers"], check=True)
    micropython = find_micropython()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        run("g++", ROOT / "tests/exports/mujoco_fk.cpp", "-lmujoco", "-o", folder / "mujoco_fk")
        print(f"{'arm':<12}{'MuJoCo':>9}{'screws':>9}{'Uno flash':>11}{'Uno RAM':>9}  MicroPython in {PICO_HEAP}")
        for preset in ARMS:
            scene, joints = with_servos(preset, folder)
            for file in ("arm.xml", "arm.py", "arm.h"):
                iklab("export", scene, "-o", folder / file)
            (folder / "screws.py").write_text(iklab("export", scene, "--format", "screws", "-o", "-") + SCREW_CHECK)
            mujoco = gap_to_iklab(scene, joints, [folder / "mujoco_fk", folder / "arm.xml"])
            screws = gap_to_iklab(scene, joints, ["/usr/bin/python3", folder / "screws.py"])
            said = run(micropython, "-X", f"heapsize={PICO_HEAP}", folder / "arm.py").strip()
            flash, ram = build_for_uno(folder)
            print(f"{preset:<12}{mujoco:>9.0e}{screws:>9.0e}{flash:>11}{ram:>9}  {said}", flush=True)
        try_motion_programs(folder, micropython)


if __name__ == "__main__":
    main()
