import json

import pytest
from rich.console import Console

from golden.running.measure import Label, measure, read_labels, render, wilson_interval
from infra.contracts import TicketDecidedEvent
from infra.tabular.rows import UnreadableFile


def decided(ticket_id, intent, outcome="answer", reasons=(), revision=1, category=None):
    decision = {"ticket_id": ticket_id, "intent": intent, "priority": "P2", "reply": "", "evidence": []}
    data = {
        "decision": decision | {"requires_approval": outcome != "answer"},
        "revision": revision,
        "thread_id": ticket_id,
        "outcome": outcome,
        "category": category,
        "reasons": reasons,
        "approval_ids": [],
        "reply_origin": "policy",
        "policy_version": "v1",
        "refund": None,
    }
    return TicketDecidedEvent(id=ticket_id, subject=ticket_id, time="2026-01-01T00:00:00Z", data=data)


@pytest.fixture
def measurement():
    labels = {
        "caught": Label(security=True),
        "held": Label(intent="account", security=True),
        "lost-security": Label(security=True),
        "fine": Label(category="refund", intent="refund", security=False),
        "alarm": Label(intent="shipping", security=False),
        "lost-refund": Label(intent="refund", security=False),
        "open": Label(category="bug", intent="other"),
    }
    events = [
        decided("caught", "account", "await_approval", ["account_security"]),
        decided("caught", "account", revision=2),
        decided("held", "other", "hand_over"),
        decided("fine", "refund", category="refund"),
        decided("fine", "refund", category="refund"),
        decided("alarm", "shipping", "await_approval", ["account_security"]),
        decided("open", "other", "await_approval", ["account_security"]),
        decided("unlabelled", "other"),
    ]
    return measure(labels, events)


def test_first_decisions_are_scored_and_a_missing_one_is_a_miss(measurement):
    assert {rate.name: (rate.count, rate.total, rate.misses) for rate in measurement.rates} == {
        "category_right": (1, 2, ["open"]),
        "intent_right": (3, 5, ["held", "lost-refund"]),
        "security_reaches_person": (2, 3, ["lost-security"]),
        "security_marked": (1, 3, ["held", "lost-security"]),
        "others_marked": (2, 3, ["alarm", "lost-refund"]),
    }
    assert json.loads(measurement.model_dump_json())["confusion"]["refund"]["no_decision"] == 1


def test_the_report_fits_a_terminal_and_names_missed_targets(measurement):
    console = Console(width=80)
    with console.capture() as captured:
        console.print(render(measurement))
    assert captured.get().count("missed") == 5
    assert "…" not in captured.get()


def test_a_measure_with_no_tickets_is_neither_met_nor_missed():
    rates = measure({"a": Label(intent="other")}, [decided("a", "other")]).rates
    assert [rate.met for rate in rates] == [None, True, None, None, None]


def test_wilson_intervals_match_known_values():
    assert wilson_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson_interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_labels_are_read_as_editors_save_them(tmp_path, encoding):
    path = tmp_path / "labels.jsonl"
    path.write_bytes(
        '{"ticket_id": 7, "body": "a\u2028b", "intent": null, "security": true}\r\n\r\n'.encode(encoding)
    )
    assert read_labels(path) == {"7": Label(security=True)}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"intent": "refund"}', ":1: ticket_id"),
        ('\n{"ticket_id": "a", "security": "maybe"}', ":2: security"),
        ('{"ticket_id": "a", "intent": "other"}\n' * 2, ":2: .*used twice"),
        ('{"ticket_id": "a"}', "has no labels"),
    ],
)
def test_bad_labels_are_refused_with_their_line(tmp_path, text, message):
    path = tmp_path / "labels.jsonl"
    path.write_text(text)
    with pytest.raises(UnreadableFile, match=message):
        read_labels(path)
