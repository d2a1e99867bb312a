"""What a check finds, for a terminal, a notebook or a grader."""
from __future__ import annotations

import html
import os
import textwrap
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from .._arrays import Array
from ..pictures import Viewable
from ..robot import Robot


def numbers_text(values: Array) -> str:
    return "(" + ", ".join(f"{value:.4f}" for value in values.ravel().round(4) + 0.0) + ")"


def in_words(items: Iterable[object]) -> str:
    *others, last = map(str, items)
    return f"{', '.join(others)} and {last}" if others else last


@dataclass(frozen=True, eq=False)
class Case(Viewable):
    """One call that went wrong. `show()` opens it in the window, where the function's own answers are saved poses."""

    arguments: tuple[object, ...]
    """What the function was given, so `function(*case.arguments)` repeats the call."""
    text: str
    """What was asked, what came back, and what is right."""
    _staged: Callable[[], Robot] = field(repr=False)

    def _scene(self) -> bytes:
        return self._staged()._scene()


@dataclass(frozen=True, eq=False)
class Finding:
    """One mistake, with every case that shows it."""

    kind: str
    """A word for programs, such as "missed-branch". The manual lists them."""
    title: str
    advice: str
    cases: list[Case] = field(repr=False)
    joint: int | None = None
    """The index in q of the joint that is wrong, if it is about one."""


@dataclass(frozen=True, eq=False)
class Report:
    """The findings, most basic first. It is true if there are none, so `assert report, report` makes a test."""

    subject: str
    calls: int
    findings: list[Finding]
    notes: list[str]
    """What was not tested, and why."""

    @property
    def passed(self) -> bool:
        return not self.findings

    def __bool__(self) -> bool:
        return self.passed

    def save(self, folder: str | os.PathLike[str]) -> list[Path]:
        """Writes each failing case as a scene, such as `1-missed-branch-003.iklab`, and gives the files."""
        Path(folder).mkdir(parents=True, exist_ok=True)
        return [case.save_scene(Path(folder, f"{rank}-{finding.kind}-{index:03}.iklab"))
                for rank, finding in enumerate(self.findings, 1) for index, case in enumerate(finding.cases, 1)]

    def _headline(self) -> str:
        if self.passed:
            return f"{self.subject}: right in all {self.calls} cases."
        count = len(self.findings)
        return f"{self.subject}: {count} finding{'s' * (count > 1)} in {self.calls} cases."

    def _title(self, finding: Finding) -> str:
        return f"{finding.title} ({len(finding.cases)} case{'s' * (len(finding.cases) > 1)})"

    def _closing(self) -> list[str]:
        how = "To open a case, call report.findings[0].cases[0].show(). To keep them all as scenes, call report.save(folder)."
        return self.notes + [how] * (not self.passed)

    def __repr__(self) -> str:
        paragraphs = [self._headline()]
        for rank, finding in enumerate(self.findings, 1):
            body = f"{textwrap.fill(finding.advice, 97)}\n{finding.cases[0].text}"
            paragraphs.append(f"{rank}. {self._title(finding)}\n{textwrap.indent(body, '   ')}")
        return "\n\n".join(paragraphs + [textwrap.fill(note, 100) for note in self._closing()])

    def _repr_html_(self) -> str:
        most_pictures = 3
        items = "".join(
            f"<li><b>{html.escape(self._title(finding))}</b><p>{html.escape(finding.advice)}</p>"
            f"<pre>{html.escape(finding.cases[0].text)}</pre>"
            f"{finding.cases[0].picture(size=(560, 400))._html() if rank < most_pictures else ''}</li>"
            for rank, finding in enumerate(self.findings))
        notes = "".join(f"<p>{html.escape(note)}</p>" for note in self._closing())
        return f"<p><b>{html.escape(self._headline())}</b></p><ol>{items}</ol>{notes}"
