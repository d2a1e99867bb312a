"""The presets' closed chains from their geometry alone, to judge iklab's numbers by."""
import numpy as np
from boards import run_program

GROUND, CRANK, ROD = 0.6, 0.6, 0.85
BASE_RADIUS, UPPER_ARM, FOREARM, PLATFORM_RADIUS = 0.18, 0.26, 0.55, 0.06


def five_bar_tool(left, right):
    """Where the rods' circles meet, on the far side from the motors."""
    a = np.array([-GROUND / 2 + CRANK * np.cos(left), CRANK * np.sin(left)])
    b = np.array([GROUND / 2 + CRANK * np.cos(right), CRANK * np.sin(right)])
    apart = np.linalg.norm(b - a)
    return (a + b) / 2 + np.sqrt(ROD**2 - apart**2 / 4) * np.array([a[1] - b[1], b[0] - a[0]]) / apart


def delta_tool(*angles):
    """The lower point of three equal spheres, which is on the axis of the circle through their centres."""
    radii = BASE_RADIUS - PLATFORM_RADIUS + UPPER_ARM * np.cos(angles)
    bearings = np.radians([0, 120, 240])
    a, b, c = np.stack([radii * np.cos(bearings), radii * np.sin(bearings), -UPPER_ARM * np.sin(angles)], axis=1)
    normal = np.cross(b - a, c - a)
    centre = np.linalg.solve([b - a, c - a, normal], [(b @ b - a @ a) / 2, (c @ c - a @ a) / 2, normal @ a])
    return centre - np.sqrt(FOREARM**2 - (centre - a) @ (centre - a)) * normal / np.linalg.norm(normal)


def off_the_strokes(point, strokes):
    def off(a, b):
        return np.linalg.norm(a + np.clip((point - a) @ (b - a) / ((b - a) @ (b - a)), 0, 1) * (b - a) - point)
    return min(off(a, b) for stroke in strokes for a, b in zip(stroke, stroke[1:]))


def five_bar_tool_at_pulses(pulses):
    """Its usual servos take 500 to 2500 µs over half a turn, and are at 90° when the cranks are at 135° and 45°."""
    return five_bar_tool(*np.radians([135, 45] + (np.array([pulses[0], pulses[1]]) - 1500) * 0.09))


def five_bar_ink(chip):
    """The strokes that a five-bar leaves when it gets the chip's pulses. The pen is down at 1600 µs."""
    strokes, was_down = [], False
    for i in range(0, len(chip.log), 3):
        pulses = {channel: pulse for _, channel, pulse in chip.log[i:i + 3]}
        is_down = pulses[15] > 1595
        if is_down and not was_down:
            strokes.append([])
        if is_down:
            strokes[-1].append(five_bar_tool_at_pulses(pulses))
        was_down = is_down
    return [np.array(stroke) for stroke in strokes]


def played_ink(program):
    return five_bar_ink(run_program(program, "__main__")[1])
