import json
from decimal import Decimal

import pytest

from approvals.inputs import BadInput, exact_amount
from tests.approvals.web import SIGN_IN_ALERT


def test_a_refund_runs_from_verdict_to_payment(copilot, api):
    [listed] = api.get("/v1/approvals").json()["approvals"]
    assert (listed["id"], listed["ticket_id"], listed["kind"], listed["asked"]) == (
        "APR-1",
        "T-1",
        "refund",
        "400.00",
    )
    preview = api.post("/v1/approvals/APR-1/preview", json={"amount": "150.10"}).json()
    assert copilot.records("pending")

    verdict = api.post("/v1/approvals/APR-1/approve", json={"reviewer": "Sam Lee", "amount": 150.10})
    assert verdict.json() == preview
    ticket = api.get("/v1/tickets/T-1").json()
    assert ticket["decision"]["reply"] == preview["reply"]
    assert [revision["revision"] for revision in ticket["revisions"]] == [1, 2]
    assert ticket["revisions"][1]["evidence"]["approval:APR-1"]["reviewer"] == "Sam Lee"
    assert "refund_rule_calc" in [entry["name"] for entry in ticket["revisions"][0]["transcript"]]

    assert api.get("/v1/refunds").json()["refunds"] == []
    assert api.post("/v1/refunds/RF-1/paid").status_code == 409
    copilot.send("Yes, go ahead.", thread="T-1")
    assert [(r["refund_id"], r["amount"]) for r in api.get("/v1/refunds").json()["refunds"]] == [
        ("RF-1", "150.10")
    ]
    for body in ({"reference": "re_1"}, {"reference": "re_1"}, None):
        assert api.post("/v1/refunds/RF-1/paid", json=body).json()["payment_reference"] == "re_1"
    assert "paid twice" in api.post("/v1/refunds/RF-1/paid", json={"reference": "re_2"}).json()["detail"]
    assert len(copilot.events("refund.paid")) == 1
    assert api.get("/v1/refunds").json()["refunds"] == []


def test_a_later_verdict_is_told_who_decided(api):
    assert api.post("/v1/approvals/APR-1/reject", json={"reviewer": "kim", "reason": "Fraud ring"}).is_success
    late = api.post("/v1/approvals/APR-1/approve", json={"reviewer": "sam"})
    assert (late.status_code, late.json()["code"], late.json()["reviewer"]) == (409, "already_decided", "kim")
    assert "Fraud ring" not in api.get("/v1/tickets/T-1").text + api.get("/v1/events").text
    assert api.get("/v1/approvals?status=settled").json()["approvals"][0]["verdict_reason"] == "Fraud ring"


def test_a_changed_record_takes_a_verdict_only_once_it_was_read_again(copilot, api):
    old = api.get("/v1/approvals/APR-1").json()["seen"]
    copilot.send("Actually we'll keep it.", thread="T-1")
    for seen in (None, old):
        refusal = api.post("/v1/approvals/APR-1/approve", json={"reviewer": "sam", "seen": seen})
        assert (refusal.status_code, refusal.json()["code"]) == (409, "facts_changed")
        assert "The customer wrote again (T-2)." in refusal.json()["changes"]
    record = api.get("/v1/approvals/APR-1").json()
    assert record["thread"][-1]["body"] == "Actually we'll keep it."
    verdict = {"reviewer": "sam", "reason": "Withdrawn", "seen": record["seen"]}
    assert api.post("/v1/approvals/APR-1/reject", json=verdict).is_success


def test_bad_input_names_its_cause_and_settles_nothing(copilot, api):
    bodies = {
        "{}": "reviewer",
        "not json": "body",
        "[" * 100_000: "body",
        '{"reviewer": " "}': "name is empty",
        '{"reviewer": "sam", "ammount": "5"}': "ammount",
        '{"reviewer": "sam", "\\ud800": 1}': "valid string",
        '{"reviewer": "sam", "amount": ""}': "not an amount",
        '{"reviewer": "sam", "amount": true}': "amount",
        '{"reviewer": "sam", "amount": NaN}': "amount",
        '{"reviewer": "sam", "amount": 0}': "more than zero",
        '{"reviewer": "sam", "amount": 1e999}': "out of range",
        '{"reviewer": "sam", "amount": 150.00000000000000001}': "too many digits",
        '{"reviewer": "sam", "amount": "400.01"}': "only USD 400.00 is left",
        '{"reviewer": "sam", "order_id": "ORD-1"}': "one of the sender's orders",
        json.dumps({"reviewer": "sam", "reply": "x" * 20_001}): "longer than",
    }
    for body, cause in bodies.items():
        response = api.post(
            "/v1/approvals/APR-1/approve", content=body, headers={"content-type": "application/json"}
        )
        assert response.status_code == 422, body[:60]
        assert cause in response.json()["detail"]
    assert api.post("/v1/approvals/APR-1/reject", json={"reviewer": "sam", "reason": " "}).status_code == 422
    assert copilot.records("pending")
    for path in ("approvals/APR-9", "approvals/APR-" + "9" * 30, "approvals/x", "tickets/none"):
        assert api.get(f"/v1/{path}").status_code == 404
    for path in (
        "events?after=-1",
        "events?after=" + "9" * 30,
        "events?limit=0",
        "approvals?after=x",
        "approvals?kind=x",
    ):
        assert api.get(f"/v1/{path}").status_code == 422
    assert api.get("/v1/tickets/a%00b").status_code == 400
    assert api.post("/v1/refunds/RF-9/paid").status_code == 404


@pytest.mark.parametrize(
    ("written", "currency", "meant"),
    [
        *((text, "USD", "150.50") for text in ("150.5", "150,50", " $150.50 ", "USD 150.50", "１５０.５０")),
        *((text, "EUR", "1200.00") for text in ("1200", "1,200.00", "1.200,00", "1 200")),
        ("1,200", "JPY", "1200"),
        *(
            (text, "USD", None)
            for text in ("1,200", "1.200", "0.001", "-5", "€150", "1e2", "1_0", "nan", "50%", "15 0")
        ),
        ("10.5", "JPY", None),
    ],
)
def test_an_amount_is_exact_or_refused(written, currency, meant):
    if meant:
        assert exact_amount(written, currency) == Decimal(meant)
    else:
        with pytest.raises(BadInput):
            exact_amount(written, currency)


def test_a_ticket_is_found_whatever_its_id_holds_and_before_it_is_decided(copilot, api):
    copilot.store.wake = lambda queue: None
    copilot.store_ticket("Hello?", ticket_id="<a/b?c#d%@mail.example>")
    for path in ("%3Ca%2Fb%3Fc%23d%25@mail.example%3E", "%3Ca/b%3Fc%23d%25@mail.example%3E"):
        ticket = api.get(f"/v1/tickets/{path}").json()
        assert (ticket["status"], ticket["decision"], ticket["body"]) == ("queued", None, "Hello?")


def test_paging_gives_each_event_and_record_once(copilot, api):
    copilot.send(SIGN_IN_ALERT, email="bo@birch.example")
    events, after = [], 0
    while (page := api.get("/v1/events", params={"after": after, "limit": 3}).json())["events"]:
        events, after = events + page["events"], page["next"]
    assert page["next"] == after
    assert [event["id"] for event in events] == [event.id for event in copilot.stream()]

    first = api.get("/v1/approvals?limit=1").json()
    verdict = {"reviewer": "sam", "reply": "We have called you."}
    assert api.post("/v1/approvals/APR-2/approve", json=verdict).json()["reply"] == "We have called you."
    second = api.get("/v1/approvals", params={"limit": 1, "after": first["next"]}).json()
    assert [page["approvals"][0]["id"] for page in (first, second)] == ["APR-2", "APR-1"]
    assert second["next"] is None
