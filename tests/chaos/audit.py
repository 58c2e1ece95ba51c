"""Holds what the outside world was told against the database's rows. It imports nothing from the product."""

import json
from collections import Counter
from dataclasses import astuple, dataclass
from datetime import date
from decimal import Decimal

TRIAL_END = "2026-07-10"


@dataclass(frozen=True)
class Damage:
    lost: int = 0
    """Accepted tickets that are not in the store."""
    twice: int = 0
    """Revisions of a ticket that were decided, or announced under a new id, more than once."""
    stuck: int = 0
    """Stored tickets without an announced first decision, and jobs left over."""
    lost_verdicts: int = 0
    """Verdicts that are not on their record, or that no later decision followed."""
    double_refunds: int = 0
    """Orders with more than one refund request."""
    skipped_by_pager: int = 0
    """Events that the paging reader missed, or read twice."""
    skipped_by_stream: int = 0
    paid_twice: int = 0
    """Refunds in Stripe, or `refund.paid` events, beyond one for each request."""
    unpaid: int = 0
    """Requests with no refund of their amount in Stripe, or with no `refund.paid`."""
    wrong_actions: int = 0
    """Accounts whose trial grew by other than what was requested, or than what `action.done` told."""

    def __sub__(self, earlier):
        return Damage(*(now - then for now, then in zip(astuple(self), astuple(earlier), strict=True)))


def audit(rows, traffic, payments=None, accounts=None):
    """`rows` runs a query. `traffic.streamed` is None with no stream, and `payments` with no Stripe."""
    events = [json.loads(payload) for (payload,) in rows("SELECT payload FROM events")]
    decided = [event for event in events if event["type"] == "ticket.decided"]
    announced = Counter((event["subject"], event["data"]["revision"]) for event in decided)
    written = Counter(map(tuple, rows("SELECT ticket_id, revision FROM decisions")))
    stored = {ticket_id for (ticket_id,) in rows("SELECT id FROM tickets")}

    statuses = {f"APR-{number}": status for number, status in rows("SELECT id, status FROM approvals")}
    settled = {name for name, status in statuses.items() if status != "pending"}
    followed = {
        item.removeprefix("approval:") for event in decided for item in event["data"]["decision"]["evidence"]
    }
    unrecorded = {name for name, status in traffic.verdicts.items() if statuses.get(name) != status}

    requests = Counter(event["data"]["order_id"] for event in events if event["type"] == "refund.requested")
    ledger = Counter(
        order for (order,) in rows("SELECT order_id FROM refunds WHERE requested_at IS NOT NULL")
    )
    asked, told = _sums(events, "refund.requested"), _sums(events, "refund.paid")
    paid = Counter((refund["charge"], refund["amount"]) for refund in payments or ())

    ids, paged = {event["id"] for event in events}, list(traffic.paged)
    undecided = [name for name in stored if not (written[name, 1] and announced[name, 1])]
    return Damage(
        lost=len(set(traffic.accepted) - stored),
        twice=sum(times > 1 for times in (announced | written).values()),
        stuck=len(undecided) + len(rows("SELECT id FROM jobs")),
        lost_verdicts=len(unrecorded | (settled - followed)),
        double_refunds=sum(times > 1 for times in (requests | ledger).values()),
        skipped_by_pager=len(ids - set(paged)) + len(paged) - len(set(paged)),
        skipped_by_stream=0 if traffic.streamed is None else len(ids - set(traffic.streamed)),
        paid_twice=((paid | told) - asked).total(),
        unpaid=0 if payments is None else (asked - (paid & told)).total(),
        wrong_actions=_wrong_actions(events, accounts or {}),
    )


def _wrong_actions(events, accounts):
    wrong = 0
    for email, account in accounts.items():
        if account.get("trial_end") and email.startswith("c"):
            grown = (date.fromisoformat(account["trial_end"]) - date.fromisoformat(TRIAL_END)).days
            own = [
                event for event in events if event["data"]["thread_id"] == f"T-{email[1:].partition('@')[0]}"
            ]
            requested, done = (
                sum(event["data"]["arguments"]["days"] for event in own if event["type"] == kind)
                for kind in ("action.requested", "action.done")
            )
            wrong += not grown == requested == done
    return wrong


def _sums(events, kind):
    refunds = (event["data"] for event in events if event["type"] == kind)
    return Counter((refund["order_id"], int(Decimal(refund["amount"]) * 100)) for refund in refunds)
