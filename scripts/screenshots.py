#!/usr/bin/python3 -B
"""Makes the pictures in docs/images from today's program. Needs `scripts/packages docs`."""
from __future__ import annotations

import math
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "tests" / "window"))
from driver import Display, Window  # noqa: E402
from puma_homework import answer, write_assignment  # noqa: E402

SIZE = "1440x810"


def shoot(window: Window, name: str) -> None:
    window.move((900, 800))  # somewhere with no tip
    path = ROOT / "docs" / "images" / f"{name}.png"
    window.screenshot(path)
    subprocess.run(["mogrify", "+dither", "-colors", "255", "-strip", path], check=True)  # a third of the size


def drawer_pictures(display: Display) -> None:
    with Window(display, size=SIZE) as window:
        window.enter("Link 2 length", "0.7")
        window.enter("Target y", "0.8")
        window.click("Derivation page")
        shoot(window, "derivation")
        window.click("Jacobian page")
        shoot(window, "jacobian")
        window.click("Check page")
        window.click("Your working")
        for row in ("c12, -s12, 0, L1 c1 + L2 c2", "s12, c12, 0, L1 s1 + L2 s12", "0, 0, 1, 0", "0, 0, 0, 1"):
            window.type(row)
            window.key("Return")
        shoot(window, "check")
    with Window(display, "cuspidal-3r", size=SIZE) as window:
        window.click("Derivation page")
        shoot(window, "roots")
    with Window(display, "puma560", size=SIZE) as window:
        for name, clicks in (("frames", ["Link frames page", "Frame 3"]),
                             ("workspace", ["Workspace page", "This orientation", "Outer envelope"]),
                             ("orientation", ["Outer envelope", "Orientation page", "Show me gimbal lock"]),
                             ("singularity", ["Singularity page", "Take me to the nearest one"])):
            for control in clicks:
                window.click(control)
            shoot(window, name)
    with Window(display, "planar-3r", size=SIZE) as window:
        window.click("Tool orientation")
        window.click("Joint space page")
        window.drag("Target", (-50, 20), steps=12)
        shoot(window, "joint-space")
    with Window(display, "ur5", size=SIZE) as window:
        window.click("Reach study page")
        window.click("Add a shelf")
        window.drag("Base", (-50, 0))
        shoot(window, "reach")
    with Window(display, "ur5", size=SIZE) as window:
        window.click("Screws page")
        shoot(window, "screws")


def solver_pictures(display: Display) -> None:
    with Window(display, size=SIZE) as window:
        for name, clicks in (("steps", ["Solvers"]),
                             ("basins", ["Method", "Pseudoinverse (Newton)", "Basins page"]),
                             ("compare-methods", ["Compare methods page", "Step on", "Step on"])):
            for control in clicks:
                window.click(control)
            shoot(window, name)
    with Window(display, size=SIZE) as window:
        window.click("Tool orientation")
        for field, text in (("Target x", "sqrt(3)/2 - 0.5"), ("Target y", "sqrt(3)/2 + 0.5"), ("Target heading", "120")):
            window.enter(field, text)
        window.click("Solvers")
        window.enter("Guess 1", "0")
        window.enter("Guess 2", "30")
        for control in ("Method", "Newton, body twist", "Steps as a table", "Iterate 1"):
            window.click(control)
        shoot(window, "iterates")
    with Window(display, "panda", size=SIZE) as window:
        for control in ("Solvers", "Objectives page", "Pole target slider"):
            window.click(control)
        window.drag("Pole", (-40, 70))
        shoot(window, "objectives")
    with Window(display, size=SIZE) as window:
        for control in ("Obstacles", "Add an obstacle", "A sphere"):
            window.click(control)
        (x, y), (to_x, to_y) = window.spot("Obstacle 1"), window.spot("Ghost elbow-up")
        window.drag((x, y), (to_x + 35 - x, to_y - 14 - y))
        for control in ("Add an obstacle", "A box", "Joint space page"):
            window.click(control)
        shoot(window, "obstacles")


def motion_pictures(display: Display) -> None:
    with Window(display, "desk-4r", size=SIZE) as window:
        for control in ("Motion", "Text", "Word"):
            window.click(control)
        window.type("iklab")
        window.click(window.spot("Scrub", 0.9))
        shoot(window, "motion")
    with Window(display, str(ROOT / "tests" / "samples" / "gripper-arm" / "arm.urdf"), size=SIZE) as window:
        for control in ("Motion", "Text"):
            window.click(control)
        window.type("tip")
        window.click("Use the fingertips")
        window.click(window.spot("Scrub", 0.8))
        shoot(window, "fingertips")
    with Window(display, size=SIZE) as window:
        for control in ("Motion", "Plan page", "Show me an example"):
            window.click(control)
        window.click(window.spot("Scrub", 0.45))
        shoot(window, "plan")
    with Window(display, "iklab:?lesson=good-move", size=SIZE) as window:
        for control in ("Option: Not always: that is not enough", "Check", "Break 1"):
            window.click(control)
        shoot(window, "feasibility")


def body_pictures(display: Display) -> None:
    with Window(display, "humanoid", size=SIZE) as window:
        window.drag("Target left hand", (110, 90))
        shoot(window, "humanoid")
    with Window(display, "five-bar", size=SIZE) as window:
        shoot(window, "five-bar")
        for control in ("Mode out in", "Workspace page"):
            window.click(control)
        shoot(window, "five-bar-workspace")


def learned_pictures(display: Display) -> None:
    with Window(display, size=SIZE) as window:
        window.enter("Target x", "1.3")
        for name, clicks in (("learned", ["Learned", "Train"]),
                             ("scoreboard", ["One branch", "Train", "All branches", "Mixture", "Train", "Scoreboard page"])):
            for control in clicks:
                window.click(control)
            shoot(window, name)


def animation(display: Display) -> None:
    """The target goes round a small loop under a real pointer: once overlaid, and once in the gallery."""
    frames = 24
    with Window(display, "puma560", "--ignore-limits", size=SIZE) as window:
        for part, (view, radius) in enumerate((("Overlaid", 50), ("Gallery", 20))):
            window.click(view)
            x, y = window.spot("Target")
            for frame in range(frames):
                turn = 2 * math.pi * (frame + 1) / frames
                # It is let go each time, so that even a slow renderer draws it finely.
                to = x + 0.6 * radius * math.sin(turn), y + radius * (1 - math.cos(turn))
                at = window.spot("Target")
                window.drag(at, (to[0] - at[0], to[1] - at[1]), steps=1)
                window.screenshot(window.home / f"{part}{frame:02}.png")
        subprocess.run(["convert", "-delay", "10", *sorted(window.home.glob("*.png")), "-resize", "960x", "+dither", "+map",
                        "-layers", "Optimize", ROOT / "docs" / "images" / "drag.gif"], check=True)


def class_pictures(display: Display) -> None:
    with Window(display, "puma560", size=SIZE) as window:
        write_assignment(window)
        window.click("Edit question 1")
        shoot(window, "exercise")
        window.click("Save the assignment")
        window.key("Return")
        (window.home / "answers").mkdir()
        for number, wrong in enumerate(((0, 0, 0), (4, 1, 0), (0, 1, 1), (4, 0, 0), (12, 2, 1)), 1):
            window.key("ctrl+o")
            window.type(str(window.home / "week_5.iklesson"))
            window.key("Return")
            answer(window, f"Student {number}", f"100{number}", wrong)
            window.click("Save my answer…")
            window.type(str(window.home / "answers" / str(number)))
            window.key("Return")
        (window.home / "class.csv").write_text("Name,ID\n" + "".join(f"Student {n},100{n}\n" for n in range(1, 7)))
        for control in ("Explore", "Teach", "Grade or print…", "A folder…"):
            window.click(control)
        window.type(str(window.home / "answers"))
        window.key("Return")
        window.click("Choose the class list")
        window.type(str(window.home / "class.csv"))
        window.key("Return")
        shoot(window, "grading")
    with Window(display, size=SIZE) as window:
        for control in ("Teach", "Slides…", "Six joints and singularities", "Present the slides"):
            window.click(control)
        for _ in range(7):
            window.key("Right")
        shoot(window, "presenting")
        window.key("Escape")
        window.click("Start the first lesson")
        window.drag("Guess", (90, -230))
        window.click("Check")
        shoot(window, "lesson")


def main() -> None:
    (ROOT / "docs" / "images").mkdir(exist_ok=True)
    display = Display(SIZE)
    try:
        with Window(display, size=SIZE) as window:
            window.enter("Link 2 length", "0.7")
            window.enter("Target x", "1.05")
            window.enter("Target y", "0.8")
            window.click("Joint limits")
            shoot(window, "planar")
        with Window(display, "puma560", "--ignore-limits", size=SIZE) as window:
            window.drag("Target", (-15, -10))
            window.click("front elbow-up wrist-unflipped")
            shoot(window, "spatial")
        with Window(display, "puma560", "--gallery", size=SIZE) as window:
            shoot(window, "gallery")
        with Window(display, "desk-4r", size=SIZE) as window:
            window.move((10, 400))
            window.act("click", "--repeat", 8, "--delay", 1, 5)
            window.click("Servos")
            window.move((10, 400))
            window.act("click", "--repeat", 8, "--delay", 1, 5)
            for servo in range(1, 5):
                window.click(f"Servo {servo}")
            window.click("Reshape")
            shoot(window, "build")
        with Window(display, "sixteen", "--dark", "--gallery", size=SIZE) as window:
            shoot(window, "sixteen")
        with Window(display, str(ROOT / "tests/samples/shipped/arm_description"), size=SIZE) as window:
            window.click("Argument model")
            window.click("long")
            shoot(window, "arguments")
        drawer_pictures(display)
        solver_pictures(display)
        motion_pictures(display)
        body_pictures(display)
        learned_pictures(display)
        animation(display)
        class_pictures(display)
    finally:
        display.close()


if __name__ == "__main__":
    main()
