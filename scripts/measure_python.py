#!/usr/bin/python3 -B
"""Times a batch from Python against the core's solving alone, on the same poses. Run scripts/test first."""
from __future__ import annotations

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BUILD = Path(__file__).resolve().parents[1] / "build"


def measure(name: str, count: int, repeats: int) -> str:
    import iklab

    robot = iklab.Robot(name)
    poses = robot.fk(robot.random_q(count, seed=1))
    robot.ik_batch(poses[:1])  # prepares the solver
    alone, batched, spelt = [], [], []
    with tempfile.NamedTemporaryFile() as file:
        poses.tofile(file.name)
        for _ in range(repeats):
            seconds, solutions = subprocess.check_output([str(BUILD / "solving_alone"), name, file.name]).split()
            alone.append(float(seconds))
            start = time.perf_counter()
            batch = robot.ik_batch(poses)
            batched.append(time.perf_counter() - start)
            names = batch.branch
            spelt.append(time.perf_counter() - start)
            if len(names) != int(solutions):
                sys.exit(f"{name}: Python has {len(names)} solutions, and the core alone has {int(solutions)}")
            del batch, names
    cells = [f"{min(times) / count * 1e6:.2f} µs ({min(times) / min(alone):.2f}×)" for times in (batched, spelt)]
    return f"| {name} | {min(alone) / count * 1e6:.2f} µs | {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("robots", nargs="*", default=["puma560", "ur5", "scara", "panda"])
    parser.add_argument("--count", type=int, default=200_000, help="how many poses")
    parser.add_argument("--repeats", type=int, default=5, help="the least of this many times is given")
    options = parser.parse_args()
    packages = str(BUILD / "site-packages")
    subprocess.run(["cmake", "--build", str(BUILD), "--target", "iklab", "iklab_python", "solving_alone"], check=True, stdout=sys.stderr)
    subprocess.run(["cmake", "--install", str(BUILD), "--component", "python", "--prefix", packages], check=True, stdout=subprocess.DEVNULL)
    sys.path.insert(0, packages)
    print("| Robot | Solving alone | `ik_batch` | With `branch` as strings |\n|---|---|---|---|")
    for name in options.robots:
        print(measure(name, options.count, options.repeats), flush=True)


if __name__ == "__main__":
    main()
