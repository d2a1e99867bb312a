#!/usr/bin/python3 -B
"""Measures the window under Xvfb: time to the first frame, a drag of the PUMA, idling and memory."""
from __future__ import annotations

import math
import os
import statistics
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests" / "window"))
from driver import Display, Window


def processor_seconds(window: Window) -> float:
    fields = Path(f"/proc/{window.process.pid}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(window: Window) -> float:
    status = Path(f"/proc/{window.process.pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1024


def measure_drag(window: Window) -> None:
    x, y = window.spot("Target")
    window.move((x, y))
    before = window.act("mousedown", 1)["frame"]
    # One xdotool moves the pointer round a circle faster than frames come, so that the window never waits.
    moves: list[object] = []
    for step in range(1200):
        moves += ["mousemove", round(x - 50 + 50 * math.cos(step / 30)), round(y + 50 * math.sin(step / 30)), "sleep", 0.004]
    started = time.monotonic()
    window.xdotool(*moves)
    rate = (window.report["frame"] - before) / (time.monotonic() - started)
    work = sorted(window.act("mousemove", round(x - 2 * step), round(y + step))["work_ms"] for step in range(1, 41))
    window.act("mouseup", 1)
    print(f"dragging the PUMA at 1600x900   {rate:.0f} frames a second")
    print(f"own work per frame              median {statistics.median(work):.2f} ms, worst {work[-1]:.2f} ms")


def main() -> None:
    display = Display()
    try:
        starts = []
        for _ in range(5):
            with Window(display) as window:
                starts.append(window.first_frame_seconds)
        print(f"first frame                     median {statistics.median(starts):.2f} s, worst {max(starts):.2f} s")
        with Window(display, "puma560") as window:
            measure_drag(window)
            time.sleep(1)
            used = processor_seconds(window)
            time.sleep(5)
            print(f"idle                            {100 * (processor_seconds(window) - used) / 5:.1f}% of a core")
            print(f"peak memory                     {peak_megabytes(window):.0f} MB")
    finally:
        display.close()


if __name__ == "__main__":
    main()
