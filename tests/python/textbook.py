"""Kinematics from the textbooks, written without iklab, to judge it by and to hand in to it."""
import json
import math
import subprocess
import sys
from pathlib import Path

import numpy as np

SAMPLES = Path(__file__).resolve().parents[1] / "samples"
HALF = math.pi / 2
# The PUMA 560 in standard DH, with its shoulder raised.
PUMA = {"a": [0, 0.4318, 0.0203, 0, 0, 0], "alpha": [HALF, 0, -HALF, HALF, -HALF, 0], "d": [0.67, 0, 0.15005, 0.4318, 0, 0]}


def command(*words):
    """What the program prints with --json."""
    done = subprocess.run([sys.executable, "-B", "-m", "iklab", *map(str, words), "--json"], capture_output=True, text=True)
    assert done.returncode in (0, 1), done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def typed(values, unit=""):
    return ",".join(f"{float(value)!r}{unit}" for value in np.ravel(values))


def link(a, alpha, d, theta):
    c, s, ca, sa = math.cos(theta), math.sin(theta), math.cos(alpha), math.sin(alpha)
    return np.array([[c, -s * ca, s * sa, a * c], [s, c * ca, -c * sa, a * s], [0, sa, ca, d], [0, 0, 0, 1]])


def dh_pose(q, a, alpha, d):
    T = np.eye(4)
    for row in zip(a, alpha, d, q):
        T = T @ link(*row)
    return T


def two_links(x, y, l1=1.0, l2=1.0, atan2=math.atan2):
    cosine = (x * x + y * y - l1 * l1 - l2 * l2) / (2 * l1 * l2)
    if abs(cosine) > 1 + 1e-9:
        return []
    bend = math.acos(max(-1, min(1, cosine)))
    return [[atan2(y, x) - math.atan2(l2 * math.sin(q2), l1 + l2 * math.cos(q2)), q2] for q2 in (bend, -bend)]


def puma(T, shoulders=(1, -1), wrists=(1, -1), wrist_atan2=math.atan2, heeds_singularity=True):
    """Kinematic decoupling: the wrist's centre gives three joints, and ZYZ angles the rest."""
    (_, a2, a3, *_), (d1, _, d3, d4, *_) = PUMA["a"], PUMA["d"]
    x, y, z = T[:3, 3]
    if x * x + y * y < d3 * d3 - 1e-9:
        return []
    solutions = []
    for shoulder in shoulders:
        reach = shoulder * math.sqrt(max(x * x + y * y - d3 * d3, 0))
        q1 = math.atan2(y, x) + math.atan2(d3, reach)
        for q2, bend in two_links(reach, z - d1, a2, math.hypot(a3, d4)):
            q3 = bend - math.atan2(d4, a3)
            R = dh_pose([q1, q2, q3], **PUMA)[:3, :3].T @ T[:3, :3]
            for wrist in wrists:
                sine = wrist * math.hypot(R[0, 2], R[1, 2])
                q5 = math.atan2(sine, R[2, 2])
                if heeds_singularity and abs(sine) < 1e-7:
                    q4, q6 = 0, math.atan2(R[1, 0], R[1, 1])
                else:
                    q4 = wrist_atan2(-wrist * R[1, 2], -wrist * R[0, 2])
                    q6 = wrist_atan2(-wrist * R[2, 1], wrist * R[2, 0])
                solutions.append([q1, q2, q3, q4, q5, q6])
    return solutions


def same_angles(a, b, tolerance=1e-7):
    return np.abs(np.angle(np.exp(1j * (np.asarray(a) - np.asarray(b))))).max(axis=-1) < tolerance
