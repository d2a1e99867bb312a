#!/usr/bin/python3 -B
"""Makes the pictures in docs/images from today's program. Needs `scripts/packages docs`."""
from __future__ import annotations

import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "tests" / "window"))
from driver import Display, Window


def shoot(window: Window, name: str) -> None:
    window.move((900, 25))  # somewhere with no tip
    window.screenshot(ROOT / "docs" / "images" / f"{name}.png")


def main() -> None:
    (ROOT / "docs" / "images").mkdir(exist_ok=True)
    display = Display("1440x810")
    try:
        with Window(display, size="1440x810") as window:
            window.enter("Link 2 length", "0.7")
            window.enter("Target x", "1.05")
            window.enter("Target y", "0.8")
            window.click("Joint limits")
            shoot(window, "planar")
        with Window(display, "puma560", "--ignore-limits", size="1440x810") as window:
            window.drag("Target", (-15, -10))
            window.click("front elbow-up wrist-unflipped")
            shoot(window, "spatial")
        with Window(display, "desk-4r", size="1440x810") as window:
            window.move((10, 400))
            window.act("click", "--repeat", 8, "--delay", 1, 5)
            window.click("Servos")
            window.move((10, 400))
            window.act("click", "--repeat", 8, "--delay", 1, 5)
            for servo in range(1, 5):
                window.click(f"Servo {servo}")
            window.click("Reshape")
            shoot(window, "build")
        with Window(display, "sixteen", "--dark", size="1440x810") as window:
            shoot(window, "sixteen")
    finally:
        display.close()


if __name__ == "__main__":
    main()
