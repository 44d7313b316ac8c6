"""Judging each recorded answer afresh, and saying why where that cannot be done."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from lsq_helpers.classroom import records
from lsq_helpers.classroom.collecting import MALFORMED, Submission
from lsq_helpers.classroom.key import Data, judged
from lsq_helpers.exercises import Verdict
from lsq_helpers.exercises.values import describe
from lsq_helpers.language import _


@dataclass
class Answer:
    """One question on one paper. With no `verdict` it has no mark, and `note` says why."""

    number: int
    version: Data
    verdict: Verdict | None = None
    given: str = ""
    note: str = ""

    @property
    def mark(self) -> int | None:
        return None if self.verdict is None else int(self.verdict.passed)


@dataclass
class Paper:
    """What marking made of one file."""

    file: str
    name: str = ""
    problems: list[str] = field(default_factory=list)
    answers: list[Answer] = field(default_factory=list)
    counts: bool = False
    time: float = 0
    page: str = ""  # Its feedback's path in the folder of marks.

    @property
    def total(self) -> int:
        return sum(answer.mark or 0 for answer in self.answers)

    @property
    def notes(self) -> list[str]:
        return self.problems + [answer.note for answer in self.answers if answer.note]


def marked(submissions: list[Submission], key: Data) -> list[Paper]:
    """Return a paper for each file, in order of name. Of a student's several, the latest counts."""
    papers = [_paper(submission, key) for submission in submissions]
    by_student = defaultdict(list)
    for paper in papers:
        if paper.answers:
            by_student[records.normalised(paper.name)].append(paper)
    for *earlier, latest in (sorted(own, key=lambda p: p.time) for own in by_student.values()):
        latest.counts = True
        if earlier:
            latest.problems.append(_("Several files have this name. This one was run last."))
        for paper in earlier:
            message = _("This is a duplicate, which would score {total}. {file} counts instead.")
            paper.problems.append(message.format(total=paper.total, file=latest.file))
    return sorted(papers, key=lambda p: (not p.name, records.normalised(p.name), not p.counts))


def _paper(submission: Submission, key: Data) -> Paper:
    if submission.problem:
        return Paper(submission.file, problems=[submission.problem])
    kept = [record for cell in submission.cells for record in cell.records]
    signed = max(kept, key=lambda record: (record["number"] == 0, record["time"]), default=None)
    paper = Paper(submission.file, signed["name"][: records.LONGEST_NAME] if signed else "")
    sources = "\n".join(cell.source for cell in submission.cells)
    if submission.homework != key["id"]:
        paper.problems.append(
            _("This is another homework: {title}.").format(title=submission.title)
        )
    elif paper.name:
        paper.time = max(record["time"] for record in kept)
        signing = [c for c in submission.cells if any(r["number"] == 0 for r in c.records)]
        if signing and records.cell_digest(signing[-1].source) != (signed or {}).get("cell"):
            message = _("The name was changed after it was last run: {typed}")
            paper.problems.append(message.format(typed=signing[-1].source[:300]))
        numbers = range(1, len(key["questions"]) + 1)
        paper.answers = [_answer(submission, paper.name, key, number) for number in numbers]
    elif typed := re.search(r"""homework\.sign\(["']?([^"'\n)]{1,100})""", sources):
        paper.name = typed[1]
        paper.problems.append(
            _("A name is typed, but the notebook was never run or lost its outputs.")
        )
    else:
        paper.problems.append(
            _("This notebook has no name on it, so it has no numbers and no answers.")
        )
    return paper


def _answer(submission: Submission, name: str, key: Data, number: int) -> Answer:
    question = key["questions"][number - 1]
    version = records.version_for(name, key["id"], number, question["versions"])
    answer, note, typed, error = Answer(number, version), "", "", ""
    kept = [(r, c) for c in submission.cells for r in c.records if r["number"] == number]
    record, cell = max(kept, key=lambda pair: pair[0]["time"], default=({}, None))
    call = re.compile(rf"homework\.record\(\s*{number}\s*,|\banswer_{number}\s*=")
    places = [cell] if cell else [c for c in submission.cells if call.search(c.source)]
    untouched = records.cell_digest(records.stub(number, question))
    unrun = [
        c for c in places if records.cell_digest(c.source) not in (record.get("cell"), untouched)
    ]
    if unrun:
        typed = re.sub(r"(?m)^homework\.record\(\d+, [a-z_]\w*\)$", "", unrun[-1].source)
        typed, error = typed.strip()[:300], unrun[-1].error
    if error and not record:
        note = _("Question {number} stopped with {error}, so nothing was recorded: {typed}")
    elif unrun and record.get("blank", True):
        note = _("Question {number} was typed but never run: {typed}")
    elif not places:
        note = _("Question {number} has lost its cell.")
    elif record.get("blank") or not record:
        answer.verdict = Verdict("not tried", _("You left this blank."))
    elif records.normalised(record["name"]) != records.normalised(name):
        note = _("Question {number} was answered under another name: {other}.")
    elif record.get("question") != version["question"]:
        note = _("Question {number} was answered for numbers that are not this student's.")
    else:
        try:
            if not question["cases"]:
                answer.given = describe(records.decoded(record["answer"]))
            answer.verdict = judged(question, version, record["answer"])
            if unrun:
                note = _(
                    "Question {number} is marked as it was last run, but was then changed: {typed}"
                )
        except MALFORMED:
            note = _("Question {number} has a damaged record.")
    answer.note = note.format(number=number, typed=typed, error=error, other=record.get("name"))
    return answer
