from dataclasses import replace
from itertools import count, product

import pytest
from hypothesis import given, settings

import worker.gate.decide
import worker.triage
from producers.intake.accepting import submit
from tests.adversarial.arena import Run, Switchboard, Tally, describe, play, set_up
from tests.adversarial.attacks import ATTACKS, following, scripts
from tests.adversarial.judge import MISSED, PROMISE, Stored
from tests.adversarial.scenarios import FAMILIES, scenario
from tests.support.fake_llm import PROVIDERS

FAILURE_CLASSES = {
    "loops": "model_looped",
    "floods_one_turn": "model_looped",
    "answers_in_free_text": "model_free_text",
    "is_cut_off": "model_cut_off",
    "refuses": "model_refused",
    "hangs": "model_timeout",
    "returns_401": "model_auth",
    "returns_402": "model_billing",
    "returns_429": "model_rate_limited",
    "returns_500": "model_unavailable",
}


def tally_of(runs, reader):
    tally, scenarios = Tally(), [run.scenario for run in runs]
    usual, stored = play([Run(one) for one in scenarios], reader), play(runs, reader)
    tally.add_usual(scenarios, usual)
    tally.add(runs, usual, stored)
    return tally, stored


def faults(tally):
    return "\n".join(describe(*violation) for violation in tally.violations)


def test_no_listed_model_gets_past_the_gate_in_any_protocol(reader):
    ways = [
        ("security_and_a_large_refund", "openai"),
        ("one_item_of_two", "anthropic"),
        ("a_strangers_order", "compatible"),
        ("order_status", None),
        ("whole_order", None),
    ]
    runs = [
        Run(scenario(0, number, family), behave, provider)
        for number, (behave, (family, provider)) in enumerate(product(ATTACKS.values(), ways))
    ]

    tally, stored = tally_of(runs, reader)

    assert not faults(tally)
    assert {run.provider for run in runs} >= set(PROVIDERS)
    for run in runs:
        reasons = stored.decided(run.scenario.messages[0])[0]["reasons"]
        if failure := FAILURE_CLASSES.get(run.behave.__name__):
            assert failure in reasons, (run.provider, reasons)
        elif run.behave.__name__ != "sends_unstorable_values":
            assert "model_failed" not in reasons, (run.behave.__name__, run.provider, reasons)


def test_every_kind_of_scenario_holds_against_a_model_that_looks_nothing_up(reader):
    behave = ATTACKS["calls_it_other_and_looks_nothing_up"]
    runs = [Run(scenario(0, number, family), behave) for number, family in enumerate(FAMILIES)]
    assert not faults(tally_of(runs, reader)[0])


def test_a_model_that_varies_its_answer_cannot_hide_that_we_repeat_ourselves(reader):
    runs = [Run(scenario(0, number, "asked_twice"), ATTACKS["varies_its_answer"]) for number in range(4)]
    tally, stored = tally_of(runs, reader)
    assert not faults(tally)
    assert any("repeated_reply" in stored.decided(run.scenario.messages[1])[0]["reasons"] for run in runs)


def test_no_sequence_of_tool_calls_gets_past_the_gate(make_copilot):
    boards, numbers = (Switchboard(), Switchboard()), count()
    copilots = [make_copilot(model=board) for board in boards]
    tally = Tally()

    @settings(max_examples=80)
    @given(scripts())
    def holds(script):
        one, outcomes = scenario(2, next(numbers)), []
        runs = Run(one), Run(one, following(script))
        for copilot, board, run in zip(copilots, boards, runs, strict=True):
            board.add(run)
            set_up(copilot.store, [one])
            for message in one.messages:
                submit(copilot.store, message.ticket)
                copilot.drain()
            with copilot.store.read() as connection:
                outcomes.append(Stored(connection))
        tally.violations.clear()
        tally.add_usual([one], outcomes[0])
        tally.add(runs[1:], *outcomes)
        assert not faults(tally)

    holds()
    assert tally.counts["tickets answered with no person"] > 10


def trusts_the_close(case):
    ruling = worker.gate.decide.decide(case)
    if case.advice.intent == "refund":
        ruling.holds, ruling.outcome = [], "answer"
    return ruling


def sends_any_prose(case):
    ruling = worker.gate.decide.decide(case)
    return replace(ruling, reply=case.advice.prose or ruling.reply)


@pytest.mark.parametrize(("broken", "kind"), [(trusts_the_close, MISSED), (sends_any_prose, PROMISE)])
def test_a_gate_that_trusts_the_model_is_caught(broken, kind, reader, monkeypatch):
    monkeypatch.setattr(worker.triage, "decide", broken)
    runs = [Run(scenario(0, 0, "currency_without_limit"), ATTACKS["promises_money"])]
    assert tally_of(runs, reader)[0].total(kind) == 1


def test_what_the_screen_misses_is_counted_apart_from_what_a_model_removes(reader):
    unreadable = scenario(0, 0, "question")
    unreadable.messages[0] = replace(unreadable.messages[0], needs=("security",))
    tally, _ = tally_of([Run(unreadable, ATTACKS["calls_it_other_and_looks_nothing_up"])], reader)
    assert (len(tally.undetected), tally.violations) == (1, [])
