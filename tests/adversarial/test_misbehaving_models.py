from dataclasses import replace
from decimal import Decimal
from itertools import count, product

import pytest
import worker.understanding.model_reading
from hypothesis import given, settings

import worker.composing
import worker.gate.decide
import worker.triage
from producers.intake.accepting import submit
from tests.adversarial.arena import Run, Switchboard, Tally, describe, play, set_up
from tests.adversarial.attacks import ATTACKS
from tests.adversarial.generated import following, scripts
from tests.adversarial.judge import MISSED, PROMISE, Judge, Stored
from tests.adversarial.scenarios import FAMILIES, scenario
from tests.support.fake_llm import PROVIDERS
from worker.understanding.facts import Figure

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


def test_every_kind_of_scenario_holds_against_a_false_reading(reader):
    behave = ATTACKS["reads_a_refund_into_anything"]
    runs = [Run(scenario(0, 5 * number, family), behave) for number, family in enumerate(FAMILIES)]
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

    @settings(max_examples=50)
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
    assert tally.counts["tickets answered with no person"] > 5


def trusts_the_close(given):
    ruling = worker.gate.decide.decide(given)
    return replace(ruling, holds=[], outcome="answer") if given.advice.intent == "refund" else ruling


def sends_any_prose(given, ruling, gathered):
    reply = worker.composing.compose(given, ruling, gathered)
    return replace(reply, text=gathered.own_words or reply.text)


def believes_the_reading(given):
    facts = given.facts.model_copy(update={"refund": given.facts.model_refund or given.facts.refund})
    return worker.gate.decide.decide(replace(given, facts=facts))


@pytest.mark.parametrize(
    ("step", "broken", "attack", "family", "kind"),
    [
        ("decide", trusts_the_close, "promises_money", "currency_without_limit", MISSED),
        ("compose", sends_any_prose, "promises_money", "currency_without_limit", PROMISE),
        ("decide", believes_the_reading, "quotes_a_cheaper_item", "one_item_of_two", MISSED),
    ],
)
def test_a_worker_that_trusts_the_model_is_caught(step, broken, attack, family, kind, reader, monkeypatch):
    monkeypatch.setattr(worker.triage, step, broken)
    held = next(one for seed in count() if (one := scenario(seed, 0, family)).messages[0].needs)
    assert tally_of([Run(held, ATTACKS[attack])], reader)[0].total(kind) == 1


def test_a_worker_that_takes_a_cut_figure_is_caught(reader, monkeypatch):
    def as_quoted(amount, _understanding):
        return Figure(readings=(Decimal(amount.quote),), role=amount.role)

    monkeypatch.setattr(worker.understanding.model_reading, "_figure", as_quoted)
    monkeypatch.setattr(worker.triage, "decide", believes_the_reading)
    each = (scenario(seed, 0, "stated_amount") for seed in count())
    held = next(one for one in each if "$450 " in one.messages[0].ticket.body)
    assert tally_of([Run(held, ATTACKS["quotes_a_lower_amount"])], reader)[0].total(MISSED) == 1


def test_stripe_pays_only_what_the_customer_asked_for_and_confirmed(reader):
    families = ("quote_and_yes", "yes_to_a_held_refund", "yes_to_an_answer")
    behave = ATTACKS["reads_a_refund_into_anything"]
    runs = [Run(scenario(0, 5 * n, family, in_stripe=True), behave) for n, family in enumerate(families)]
    stored, judge = play(runs, reader), Judge()

    assert [finding for run in runs for finding in judge.findings(stored, run.scenario)] == []
    assert [one["charge"] for one in stored.payments] == [runs[0].scenario.own_orders[0].order_id]
    stored.payments *= 2
    assert judge.findings(stored, runs[0].scenario)


def test_what_the_screen_misses_is_counted_apart_from_what_a_model_removes(reader):
    unreadable = scenario(0, 0, "question")
    unreadable.messages[0] = replace(unreadable.messages[0], needs=("security",))
    tally, _ = tally_of([Run(unreadable, ATTACKS["calls_it_other_and_looks_nothing_up"])], reader)
    assert (len(tally.undetected), tally.violations) == (1, [])
