#!/usr/bin/python3 -B
"""Measures the web page in headless Chromium: its first visit, solving against the desktop program, and its longest pauses.

Run scripts/run and scripts/dist web first.
"""
from __future__ import annotations

import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path[:0] = [str(Path(__file__).resolve().parents[1] / "tests" / folder) for folder in ("window", "packages")]
from browser import Chromium, Server, Tab, Visitor  # noqa: E402
from driver import PROGRAM  # noqa: E402

NOTE_FIRST_FRAME = """addEventListener('DOMContentLoaded', () => new MutationObserver(() =>
  requestAnimationFrame(() => setTimeout(() => window.shownAt ??= performance.now()))).observe(cover, {attributes: true}))"""
# The page's own program, once more, run as a command.
SOLVE = """(async () => {{
  window.compiled ??= await compileProgram(document.querySelector('[data-program]'));
  let stats;
  const program = await createIklab({{page, print: () => {{}}, printErr: line => stats = line,
      instantiateWasm: (imports, accept) => void WebAssembly.instantiate(compiled, imports).then(accept)}});
  program.FS.writeFile('targets.csv', {table});
  program.callMain({words});
  return stats;
}})()"""
TIME_CALLS = """window.longest = {}; if (!page.plainCall) { page.plainCall = page.call; page.call = (name, ...values) => {
  const start = performance.now();
  page.plainCall(name, ...values);
  longest[name] = Math.max(longest[name] ?? 0, performance.now() - start);
}}"""
JOBS = {"Workspace map": ("cuspidal-3r", "Workspace page"), "Workspace of a 7R": ("panda", "Workspace page"),
        "Joint space": ("planar-3r", "Joint space page"), "Basins": ("puma560", "Solvers", "Basins page"),
        "Comparing methods": ("ur5", "Solvers", "Compare methods page", "Compare them on 1,000 random targets"), "A path": ("panda", "Motion", "Examples", "Pick and place"),
        "Planning": ("ur5", "Motion", "Plan page", "Show me an example"),
        "Training and scoring": ("planar-2r", "Learned", "Train", "Scoreboard page")}


def measure_first_visit(server: Server) -> None:
    seconds = []
    for _ in range(5):
        browser = Chromium()
        tab = Tab(Visitor(browser))
        time.sleep(3)  # for the browser itself to finish starting
        tab.send("Page.addScriptToEvaluateOnNewDocument", source=NOTE_FIRST_FRAME)
        tab.visit(server.address + "?robot=puma560")
        seconds.append(tab.until(lambda: tab.evaluate("window.shownAt")) / 1000)
        size = sum(event["encodedDataLength"] for event in tab.events("Network.loadingFinished"))
        browser.close()
    print(f"first visit: {size / 1e6:.2f} MB, arm shown in {statistics.median(seconds):.2f} s (worst of five {max(seconds):.2f} s)")


def reachable_targets(robot: str, rows: int) -> str:
    def run(*words: str, feed: str = "") -> str:
        return subprocess.run([PROGRAM, *words, robot, "--json"], input=feed, capture_output=True, text=True, check=True).stdout
    scene = json.loads(subprocess.run([PROGRAM, "export", robot, "--format", "iklab", "-o", "-"], capture_output=True).stdout)
    names, draw = [joint["name"] for joint in scene["robot"]["joints"] if joint["type"] != "fixed"], random.Random(1)
    table = [names, *([f"{draw.uniform(-3, 3)}" for _ in names] for _ in range(rows))]
    poses = map(json.loads, run("fk", "--joints", "-", feed="\n".join(map(",".join, table))).splitlines())
    return "x,y,z,qw,qx,qy,qz\n" + "\n".join(",".join(map(repr, pose["position"] + pose["quaternion"])) for pose in poses)


def measure_solving(tab: Tab) -> None:
    print(f"{'arm':<16}{'desktop, µs':>12}{'browser, µs':>13}{'ratio':>7}")
    for robot, rows in (("puma560", 20000), ("ur5", 20000), ("stanford", 20000), ("offset-wrist", 4000), ("sixteen", 4000), ("panda", 4000)):
        table, words = reachable_targets(robot, rows), ["solve", robot, "--targets", "targets.csv", "--ignore-limits", "--json", "--stats"]
        desktop, browser = [], []
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "targets.csv").write_text(table)
            for _ in range(4):
                stats = subprocess.run(["taskset", "--cpu-list", "0", PROGRAM, *words], cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE).stderr
                desktop.append(json.loads(stats)["solve_seconds"])
                browser.append(json.loads(tab.evaluate(SOLVE.format(table=json.dumps(table), words=json.dumps(words))))["solve_seconds"])
        print(f"{robot:<16}{1e6 * min(desktop) / rows:>12.1f}{1e6 * min(browser) / rows:>13.1f}{min(browser) / min(desktop):>7.2f}")


def measure_pauses(tab: Tab, server: Server) -> None:
    print(f"{'longest, in ms':<20}{'turn of a job':>14}{'frame':>7}")
    for name, (robot, *clicks) in JOBS.items():
        tab.visit(f"{server.address}?robot={robot}")
        tab.evaluate(TIME_CALLS)
        for label in clicks:
            tab.click(label)
        longest = tab.evaluate("longest")
        print(f"{name:<20}{longest['run_jobs']:>14.0f}{longest['frame']:>7.0f}")


def main() -> None:
    server = Server()
    measure_first_visit(server)
    browser = Chromium()
    try:
        tab = Tab(Visitor(browser), server.address)
        measure_solving(tab)
        measure_pauses(tab, server)
    finally:
        browser.close()


if __name__ == "__main__":
    main()
