#!/usr/bin/python3 -B
"""Measures the program from outside: its window under Xvfb, large files, and long batches.

Any arguments are other builds of iklab, whose drag is measured beside this one's.
"""
from __future__ import annotations

import contextlib
import math
import os
import statistics
import struct
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests" / "window"))
from driver import PROGRAM, Display, Window


def processor_seconds(window: Window) -> float:
    fields = Path(f"/proc/{window.process.pid}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(process_id: int) -> float:
    status = Path(f"/proc/{process_id}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1024


def drag_rate(window: Window) -> float:
    """In frames a second. The target is still held afterwards."""
    x, y = window.spot("Target")
    window.move((x, y))
    before = window.act("mousedown", 1)["frame"]
    # One xdotool moves the pointer round a circle faster than frames come, so that the window never waits.
    moves: list[object] = []
    for step in range(1200):
        moves += ["mousemove", round(x - 50 + 50 * math.cos(step / 30)), round(y + 50 * math.sin(step / 30)), "sleep", 0.004]
    started = time.monotonic()
    window.do(*moves)
    return float(window.report["frame"] - before) / (time.monotonic() - started)


def compare_drags(display: Display, others: list[str]) -> None:
    """By turns, so that each has the machine in the same state. `others` are other builds of iklab."""
    runs = [(PROGRAM, "puma560"), (PROGRAM, "puma560", "--gallery"), *((other, "puma560") for other in others)]
    rates: dict[tuple[str, ...], list[float]] = {run: [] for run in runs}
    for run in 3 * runs:
        with Window(display, *run[1:], program=run[:1]) as window:
            rates[run].append(drag_rate(window))
            window.act("mouseup", 1)
    for run in runs:
        print(f"dragging at 1600x900            {statistics.median(rates[run]):.0f} frames a second: {' '.join(run)}")


def measure_work(window: Window) -> None:
    x, y = window.spot("Target")
    window.move((x, y))
    window.act("mousedown", 1)
    work = sorted(window.act("mousemove", round(x - 2 * step), round(y + step))["work_ms"] for step in range(1, 41))
    window.act("mouseup", 1)
    print(f"own work per frame              median {statistics.median(work):.2f} ms, worst {work[-1]:.2f} ms")


def write_robot(folder: Path, links: int, triangles: int) -> Path:
    """A chain of six joints and then fixed links. Each of the six has a binary STL of its own: a finely cut tube."""
    rings = triangles // 6 // 200
    text = "<robot name='large'><link name='l0'/>"
    for i in range(1, links):
        visual = f"<visual><geometry><mesh filename='{i}.stl'/></geometry></visual>" if i <= 6 and rings else ""
        text += (f"<link name='l{i}'>{visual}</link><joint name='j{i}' type='{'continuous' if i <= 6 else 'fixed'}'><parent link='l{i - 1}'/>"
                 f"<child link='l{i}'/><origin xyz='0 0 {0.2 if i <= 7 else 1e-6}'/><axis xyz='{'0 0 1' if i in (1, 4, 6) else '0 1 0'}'/></joint>\n")

    def corner(ring: int, step: int) -> tuple[float, float, float]:
        return 0.04 * math.cos(math.tau * step / 100), 0.04 * math.sin(math.tau * step / 100), 0.2 * ring / rings

    faces = b"".join(struct.pack("<12fH", 0, 0, 0, *corner(r, s), *corner(r + up, s + 1), *corner(r + 1, s + 1 - up), 0)
                     for r in range(rings) for s in range(100) for up in (0, 1))
    for i in range(1, 7):
        (folder / f"{i}.stl").write_bytes(bytes(80) + struct.pack("<I", 200 * rings) + faces)
    (folder / "large.urdf").write_text(text + "</robot>")
    return folder / "large.urdf"


def measure_large_files(display: Display, folder: Path) -> None:
    robot = write_robot(folder, 8, 504_000)
    started = time.monotonic()
    with Window(display, str(robot)) as window:
        window.wait_for(lambda report: bool(report["meshes"] == 6 and report["settled"]))
        print(f"504,000 triangles, ready to hit {time.monotonic() - started:.2f} s")
    for links in (1_000, 10_000, 100_000):
        robot = write_robot(folder, links, 0)
        started = time.monotonic()
        subprocess.run([PROGRAM, "describe", robot], check=True, capture_output=True)
        print(f"describing {links:>7,} links        {time.monotonic() - started:.3f} s")


def measure_batches(folder: Path) -> None:
    for rows in (10_000, 1_000_000):
        with (folder / "targets.csv").open("w") as targets:
            targets.write("x,y,z,roll,pitch,yaw\n")
            targets.writelines(f"0.5,{0.2 * math.sin(i):.6f},0.7,3,0.2,{math.cos(i):.6f}\n" for i in range(rows))
        started = time.monotonic()
        with subprocess.Popen([PROGRAM, "solve", "puma560", "--targets", folder / "targets.csv", "--json"], stdout=subprocess.DEVNULL) as batch:
            peak = 0.0
            while batch.poll() is None:
                with contextlib.suppress(IndexError):  # it has just ended
                    peak = peak_megabytes(batch.pid)
                time.sleep(0.01)
        print(f"{rows:>9,} targets to JSON       {time.monotonic() - started:.2f} s, {peak:.0f} MB")


def main() -> None:
    display = Display()
    try:
        starts = []
        for _ in range(5):
            with Window(display) as window:
                starts.append(window.first_frame_seconds)
        print(f"first frame                     median {statistics.median(starts):.2f} s, worst {max(starts):.2f} s")
        compare_drags(display, sys.argv[1:])
        with Window(display, "puma560") as window:
            measure_work(window)
            time.sleep(1)
            used = processor_seconds(window)
            time.sleep(5)
            print(f"idle                            {100 * (processor_seconds(window) - used) / 5:.1f}% of a core")
            print(f"peak memory                     {peak_megabytes(window.process.pid):.0f} MB")
        with tempfile.TemporaryDirectory() as folder:
            measure_large_files(display, Path(folder))
            measure_batches(Path(folder))
    finally:
        display.close()


if __name__ == "__main__":
    main()
