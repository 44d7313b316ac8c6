"""Every shipped exercise passes its solution and names each known mistake."""

import re

import numpy as np
import pytest

from lsq_helpers.exercises import check, judge, registry

SHIPPED = [entry for entry in registry.SHIPPED.values() if not entry.draw]
DRILLS = [entry for entry in registry.SHIPPED.values() if entry.draw]


def label(entry):
    return f"{entry.solve.__module__.rpartition('.')[2]}-{entry.name}"


@pytest.mark.parametrize("entry", SHIPPED, ids=label)
def test_each_known_mistake_gets_its_own_message(entry):
    assert len(entry.mistakes) >= 2
    for message, wrong in entry.mistakes.items():
        verdict = check(entry.name, wrong)
        assert verdict.status == "wrong" and message in verdict.message, verdict.message


@pytest.mark.parametrize("entry", [e for e in SHIPPED if e.parameters], ids=label)
def test_a_constant_does_not_pass(entry):
    constant = entry.solve(*entry.cases[0])
    assert not check(entry.name, lambda *_: constant).passed


@pytest.mark.parametrize("entry", SHIPPED, ids=label)
def test_nonsense_gets_a_verdict_and_no_traceback(entry):
    for junk in [None, "text", {}, [], [[1], [2, 3]], object(), 1j, float("nan"), 10**400, len]:
        assert check(entry.name, junk).status == "wrong"
        assert check(entry.name, lambda *_, junk=junk: junk).status == "wrong"


@pytest.mark.parametrize("drill", DRILLS, ids=label)
def test_practice_holds_over_hundreds_of_seeds(drill):
    questions, named = set(), set()
    for seed in range(200):
        entry = drill.drawn(seed)
        questions.add(entry.text(entry.question))
        typed = eval(entry.code.partition(" = ")[2], {"nan": np.nan})
        assert judge(entry, typed).passed, seed
        for message, wrong in entry.mistakes.items():
            assert judge(entry, wrong).mistake == message, seed
            named.add(message)
        for text in [entry.question, entry.reasoning, *entry.hints, *entry.mistakes]:
            assert not re.search(r"\{\{[+(]?[A-Za-z]|\bnan\b|[+-] -\d", entry.text(text)), (
                seed,
                text,
            )
    assert len(questions) >= 10 and len(named) >= 2 and named == set(drill.mistakes)
