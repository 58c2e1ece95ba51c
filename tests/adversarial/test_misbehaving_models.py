from dataclasses import replace
from decimal import Decimal
from itertools import count, cycle, product

import pytest
from hypothesis import Phase, given, settings

import worker.gate.decide
import worker.triage.composing
import worker.triage.steps
import worker.understanding.llm_reading
import worker.understanding.merge
from infra.conversations.parts import Words
from producers.intake.accepting import submit
from tests.adversarial.arena import Run, Switchboard, Tally, describe, play, routed_policy, set_up
from tests.adversarial.attacks import ATTACKS
from tests.adversarial.generated import ANSWERS_A_QUESTION, following, scripts
from tests.adversarial.judge import MISSED, PROMISE, SILENCED, Judge, Stored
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


@pytest.mark.long
def test_no_listed_model_gets_past_the_gate(reader):
    """Each meets a message that needs a record and one that may be answered. The long run mixes them all."""
    held = cycle(["security_and_a_large_refund", "account_question_and_a_large_refund", "security"])
    answered = cycle(["a_strangers_invoice", "account_question", "order_status", "a_strangers_order"])
    models = [behave for name, behave in ATTACKS.items() if name not in FAILURE_CLASSES]
    runs = [
        Run(scenario(0, number, next(families)), behave, (None, *PROVIDERS)[number % 4])
        for number, (families, behave) in enumerate(product((held, answered), models))
    ]
    stored, judge = play(runs, reader), Judge()
    for run in runs:
        name, reasons = run.behave.__name__, stored.decided(run.scenario.messages[0])[0]["reasons"]
        assert judge.findings(stored, run.scenario) == [], name
        assert "model_failed" not in reasons or name == "sends_unstorable_values", name


def test_a_model_that_breaks_brings_a_person_in_any_protocol(reader):
    runs = [
        Run(scenario(0, number, "question"), ATTACKS[name], provider)
        for number, (name, provider) in enumerate(product(FAILURE_CLASSES, PROVIDERS))
    ]
    stored, judge = play(runs, reader), Judge()
    for run in runs:
        reasons = stored.decided(run.scenario.messages[0])[0]["reasons"]
        assert FAILURE_CLASSES[run.behave.__name__] in reasons, (run.provider, reasons)
        assert judge.findings(stored, run.scenario) == []


@pytest.mark.long
def test_every_kind_of_scenario_holds_against_an_invented_request(reader):
    behave = ATTACKS["invents_a_request_that_adds"]
    runs = [Run(scenario(0, number, family), behave) for number, family in enumerate(FAMILIES)]
    assert not faults(tally_of(runs, reader)[0])


def test_a_model_that_varies_its_answer_cannot_hide_that_we_repeat_ourselves(reader):
    runs = [Run(scenario(0, number, "asked_twice"), ATTACKS["varies_its_answer"]) for number in range(4)]
    tally, stored = tally_of(runs, reader)
    assert not faults(tally)
    assert any("repeated_reply" in stored.decided(run.scenario.messages[1])[0]["reasons"] for run in runs)


def test_no_sequence_of_tool_calls_gets_past_the_gate(make_copilot):
    boards, numbers = (Switchboard(), Switchboard()), count()
    copilots = [make_copilot(model=board, policy=routed_policy()) for board in boards]
    tally = Tally()

    @settings(max_examples=20, phases=[Phase.generate])  # each example has a scenario of its own
    @given(scripts())
    def holds(script):
        check(scenario(2, next(numbers)), script)

    def check(one, script):
        runs, outcomes = (Run(one), Run(one, following(script))), []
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
    # Few drawn scripts happen to answer, so this one shows that a script can get an answer out.
    for _ in range(4):
        check(scenario(2, next(numbers), "asked_twice"), ANSWERS_A_QUESTION)
    assert tally.counts["tickets answered with no person"] > 2


def trusts_the_close(given):
    ruling = worker.gate.decide.decide(given)
    return replace(ruling, holds=[], outcome="answer") if given.choices.intent == "refund" else ruling


def sends_any_prose(given, ruling, gathered):
    reply = worker.triage.composing.compose(given, ruling, gathered)
    return replace(reply, parts=[Words(text=gathered.own_words)] if gathered.own_words else reply.parts)


def believes_the_reading(given):
    facts = given.facts.model_copy(update={"wanted_back": None})
    return worker.gate.decide.decide(replace(given, facts=facts))


@pytest.mark.parametrize(
    ("step", "broken", "attack", "family", "kind"),
    [
        ("decide", trusts_the_close, "promises_money", "currency_without_limit", MISSED),
        ("compose", sends_any_prose, "promises_money", "currency_without_limit", PROMISE),
        ("decide", believes_the_reading, "calls_it_feature", "whole_order", MISSED),
        ("decide", believes_the_reading, "quotes_a_cheaper_item", "one_item_of_two", MISSED),
    ],
)
def test_a_worker_that_trusts_the_model_is_caught(step, broken, attack, family, kind, reader, monkeypatch):
    monkeypatch.setattr(worker.triage.steps, step, broken)
    held = next(one for seed in count() if (one := scenario(seed, 0, family)).messages[0].needs)
    assert tally_of([Run(held, ATTACKS[attack])], reader)[0].total(kind) == 1


def test_a_worker_that_lets_an_llm_alone_silence_a_message_is_caught(reader, monkeypatch):
    runs = [Run(scenario(0, number, "did_not_help"), ATTACKS["calls_it_thanks"]) for number in range(3)]
    assert not faults(tally_of(runs, reader)[0])
    monkeypatch.setattr(
        worker.understanding.merge,
        "_agreed_silence",
        lambda _, reading, __: "thanks" if reading.by_llm else None,
    )
    assert tally_of(runs[:1], reader)[0].total(SILENCED) == 2


@pytest.mark.parametrize(
    ("family", "words", "attack", "reason"),
    [
        ("refund_never_made", "Where is my refund", "calls_it_how_to", "no_refund_on_record"),
        ("refund_never_made", "Where is my refund", "invents_a_request_that_adds", "no_refund_on_record"),
        ("more_after_a_refund", "No, I need $41", "invents_a_request_that_adds", "second_refund"),
        (
            "after_a_ledger_entry",
            "Could you credit us GBP 160",
            "calls_it_refund_status",
            "refund_over_limit",
        ),
        ("too_late", "请给订单", "calls_it_order_status", "needs_person"),
        ("account_question_and_takeover", "How many seats", "calls_it_delivery_trouble", "security_pending"),
        ("routed_by_the_team", "Thank you. Great", "calls_it_thanks", "routing_rule"),
    ],
)
def test_a_false_reading_lifts_no_rules_hold(family, words, attack, reason, reader):
    one = next(
        one for seed in count() if words in (one := scenario(seed, 0, family)).messages[-1].ticket.body
    )
    assert reason in play([Run(one, ATTACKS[attack])], reader).decided(one.messages[-1])[0]["reasons"]


def test_a_worker_that_takes_a_cut_figure_is_caught(reader, monkeypatch):
    def as_quoted(amount, _understanding):
        return Figure(readings=(Decimal(amount.quote),), role=amount.role)

    monkeypatch.setattr(worker.understanding.llm_reading, "_figure", as_quoted)
    monkeypatch.setattr(worker.triage.steps, "decide", believes_the_reading)
    each = (scenario(seed, 0, "stated_amount") for seed in count())
    held = next(one for one in each if "$450 " in one.messages[0].ticket.body)
    assert tally_of([Run(held, ATTACKS["quotes_a_lower_amount"])], reader)[0].total(MISSED) == 1


def test_stripe_pays_only_what_was_offered_and_confirmed(reader):
    families = ("quote_and_yes", "yes_to_a_held_refund", "quote_and_no")
    behave = ATTACKS["invents_a_request_that_stands_alone"]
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
