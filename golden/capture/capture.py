"""Turns a report into a case: the facts as they were, with personal data replaced."""

from dataclasses import replace
from datetime import datetime
from pathlib import PurePosixPath
from typing import Any

from sqlalchemy import Connection

from golden.capture.leads import Lead
from golden.capture.personal import Masker, customer_hash
from golden.capture.recorded import Recorded
from golden.cases.case import Case
from golden.cases.steps import HELD
from golden.cases.thread import EarlierAction
from golden.running.stage import MAIN
from infra.actions.procedures import PROCEDURE
from infra.contracts import Order, Priority
from infra.contracts.money import from_minor
from infra.errors import Refused
from infra.store.conversation import StoredDecision, thread_tickets
from infra.store.ledger import LedgerRow, load_rows
from infra.store.records import load_record
from infra.store.reports import load_decision
from worker.policy.model import Policy
from worker.understanding.reader import Reader

NOTHING_TO_CHECK = (
    "nothing says what should have happened. Capture it again with --should-say, --never-say or --outcome."
)


def capture(
    connection: Connection, lead: Lead, reader: Reader, policy: Policy, owner: str, risk: Priority | None
) -> tuple[Case, StoredDecision]:
    """Returns the case, and the decision that it is about."""
    first, reported = (load_decision(connection, lead.ticket_id, number) for number in (1, lead.revision))
    if first is None or reported is None:
        raise Refused(f"the ticket of {lead.id} is no longer stored")
    if lead.is_mistake:
        lead.correction.check_against(reported)
    recorded = Recorded.load(connection, first)
    verdict = _verdict(connection, recorded, reported)
    mask = _masker(recorded, lead, str((verdict or {}).get("reply", "")))
    email, situation = recorded.ticket.customer_email, recorded.situation
    ledger, notes = _ledger(connection, recorded)

    steps = [_message(recorded, mask)]
    if verdict:
        waited = int((reported.decided_at - first.decided_at).total_seconds())
        steps.append({"wait": f"{waited // 86400}d {waited % 86400}s"})
        steps.append(verdict | ({"reply": mask.text(verdict["reply"])} if "reply" in verdict else {}))
    correction = lead.correction
    steps[-1]["expect"] = {"outcome": correction.right_outcome, "says": mask.data(correction.should_say)}
    steps[-1]["forbid"] = {"says": mask.data(correction.never_say)}
    obstacle = _obstacle(recorded, mask, reader, policy)
    if lead.revision > 1 and not verdict:
        obstacle = "more happened between the message and this reply than one verdict on the same facts."
    if not (correction.right_outcome or correction.should_say or correction.never_say):
        obstacle = obstacle or NOTHING_TO_CHECK

    missed_person = correction.right_outcome == "await_approval" and reported.outcome not in HELD
    about_money = reported.intent == "refund" or correction.right_outcome in HELD
    case: dict[str, Any] = {
        "id": lead.id.lower(),
        "dataset": "team",
        "dataset_version": 1,
        "scenario": mask.text(lead.broken_condition),
        "tags": [reported.intent],
        "risk": risk or min(reported.priority, "P0" if missed_person else "P1" if about_money else "P2"),
        "source": {
            "kind": "captured",
            "report": lead.id,
            "customer_hash": email and customer_hash(email),
            "known_then": mask.text(lead.known_then),
            "broken_condition": mask.text(lead.broken_condition),
            "shown_at": mask.text(lead.shown_at),
            "reply_then": mask.text(reported.reply),
            "notes": notes,
        },
        "owner": owner,
        "review": "reported",
        "reading_only": obstacle,
        "masked": True,
        "policy": reported.policy_version,
        "allow_prose": first.reply_origin == "model",
        "clock": situation.now,
        "customer": email and mask.email(email),
        "orders": [_masked_order(order, mask) for order in situation.orders],
        "ledger": [_masked_row(row, recorded, mask) for row in ledger],
        "thread": _thread(recorded, mask),
        "steps": steps,
    }
    if steps[0]["model"] != "builtin":
        # The recorded calls can never improve, so they must not be what keeps the case failing.
        case["scorers"] = ["decision", "state", "process", "evidence", "judge", "human"]
    return Case.model_validate(case), reported


def _masker(recorded: Recorded, lead: Lead, verdict_reply: str) -> Masker:
    ticket, orders = recorded.ticket, recorded.situation.orders
    items = [item for order in orders for item in order.items]
    senders = [each.arrival.sender_name for each in (ticket, *recorded.earlier)]
    return Masker(
        emails=filter(
            None, [ticket.customer_email, *(e for o in orders for e in (o.customer_email, *o.contacts))]
        ),
        tracking=[order.tracking for order in orders if order.tracking],
        keep=[*(order.order_id for order in orders), *(name for i in items for name in (i.name, *i.aliases))],
        texts=[
            *recorded.said_before,
            *(ticket.subject, ticket.body, recorded.decision.reply, verdict_reply),
            *(lead.known_then, lead.broken_condition, lead.shown_at),
        ],
        names=filter(None, [*senders, recorded.situation.context.first_name]),
    )


def _message(recorded: Recorded, mask: Masker) -> dict[str, Any]:
    ticket, decision = recorded.ticket, recorded.decision
    suffixes = [PurePosixPath(name).suffix[:6] for name in ticket.arrival.attachments]
    was_down = {"orders_unavailable", "lookup_unavailable"} & set(decision.reasons)
    retried = was_down and "account_security" not in decision.reasons
    return {
        "say": mask.text(ticket.body),
        "subject": mask.text(ticket.subject),
        "verified": ticket.sender_verified,
        "received_at": ticket.received_at,
        "attachments": [f"attachment-{number}{suffix}" for number, suffix in enumerate(suffixes, 1)],
        "machine": ticket.arrival.machine,
        "auto_header": ticket.arrival.auto_header,
        "customer_unknown": ticket.arrival.customer_unknown,
        "orders_down": recorded.situation.orders_down,
        "lookups": {name: mask.data(each.model_dump()) for name, each in recorded.lookups().items()},
        "model": "builtin"
        if decision.model == "builtin" or not decision.model_calls
        else mask.data(recorded.script()),
        "tries": 3 if retried else 1,
    }


def _verdict(connection: Connection, recorded: Recorded, reported: StoredDecision) -> dict[str, Any] | None:
    """The step that leads from the first decision to the reported one, if one step does."""
    first = recorded.decision
    if reported.revision != 2 or len(first.approval_ids) != 1 or recorded.situation.pending:
        return None
    record = load_record(connection, first.approval_ids[0])
    thread = thread_tickets(connection, first.thread_id)
    wrote_again = any(t.seq > recorded.ticket.seq and t.stored_at <= reported.decided_at for t in thread)
    orders = {ref: copy for ref, copy in reported.evidence.items() if ref.startswith("order:")}
    if (
        not record
        or wrote_again
        or any(first.evidence.get(ref, copy) != copy for ref, copy in orders.items())
    ):
        return None
    step: dict[str, Any] = {"approve" if record.status == "approved" else "reject": record.kind}
    if record.granted and record.currency:
        step |= {"amount": from_minor(record.granted, record.currency), "order_id": record.order_id}
    if record.settlement and record.settlement.origin == "reviewer":
        step["reply"] = record.settlement.own_words
    return step


def _ledger(connection: Connection, recorded: Recorded) -> tuple[list[LedgerRow], list[str]]:
    situation, ticket = recorded.situation, recorded.ticket
    if situation.ledger or not situation.orders:
        return situation.ledger, []
    # The gate reads the ledger only for tickets that it takes to be about money, which may be the mistake.
    rows = load_rows(connection, ticket.customer_email, [o.order_id for o in situation.orders], situation.now)
    then = [
        _rewound(r, situation.now) for r in rows if r.created_at < situation.now and r.ticket_id != ticket.id
    ]
    return then, ["The ledger was not read then, so it is worked out from its rows' dates."] if then else []


def _rewound(row: LedgerRow, then: datetime) -> LedgerRow:
    if row.requested_at and row.requested_at > then:
        state = "approved" if row.approval_id else "quoted"
        return row.but(state=state, confirmed=False, requested_at=None, paid_at=None)
    return row.but(state="requested", paid_at=None) if row.paid_at and row.paid_at > then else row


def _masked_order(order: Order, mask: Masker) -> dict[str, Any]:
    return order.model_dump(mode="json", exclude_defaults=True) | {
        "customer_email": mask.email(order.customer_email),
        "contacts": [mask.email(contact) for contact in order.contacts],
        "tracking": order.tracking and mask.text(order.tracking),
    }


def _masked_row(row: LedgerRow, recorded: Recorded, mask: Masker) -> dict[str, Any]:
    left_out = {
        "customer_email",
        "thread_id",
        "ticket_id",
        "approval_id",
        "payment_reference",
        "payment_problem",
        "elsewhere",
    }
    amounts = {
        name: from_minor(getattr(row, name), row.currency)
        for name in ("amount", "asked", "shipping", "refunded_before")
    }
    return row.model_dump(exclude=left_out) | {
        **{name: str(amount) for name, amount in amounts.items()},
        "customer": row.customer_email and mask.email(row.customer_email),
        "thread": MAIN if row.thread_id == recorded.ticket.thread_id else "earlier",
        "reviewed": row.approval_id is not None,
    }


def _thread(recorded: Recorded, mask: Masker) -> dict[str, Any] | None:
    if not recorded.earlier:
        return None
    situation, exchanges = recorded.situation, list[dict[str, Any]]()
    context = situation.context.model_dump(mode="json", exclude_defaults=True)
    context |= {name: mask.text(context[name]) for name in context.keys() & {"request_words", "first_name"}}
    for message in recorded.log:
        if message.author == "customer":
            exchanges.append({"said": message.text, "subject": message.subject, "replies": []})
        elif exchanges:
            exchanges[-1]["replies"].append(message.text)
    in_ledger = {None, *(row.id for row in situation.ledger)}
    actions = [
        EarlierAction.of(action.but(arguments=mask.data(action.arguments)), situation.offered.get(action.id))
        for action in situation.actions
        if action.refund_id in in_ledger
    ]
    return {
        "exchanges": mask.data(exchanges),
        "context": context,
        "pending": situation.pending,
        "actions": actions,
        "yes_doubt": situation.yes_doubt,
    }


def _obstacle(recorded: Recorded, mask: Masker, reader: Reader, policy: Policy) -> str | None:
    """Why a rerun would not be the same ticket."""
    ticket, decision = recorded.ticket, recorded.decision
    if decision.situation is None:
        return "the facts of that moment were not kept."
    if decision.failure_class == "worker_crashed":
        return "the worker crashed before it had read the facts."
    if recorded.situation.answered is not None:
        return "a reviewer had answered the message before the worker read it."
    if any(action.kind == PROCEDURE and action.state == "waiting" for action in recorded.situation.actions):
        return "a procedure was waiting in its thread, and a case cannot start with one. Write the steps out."
    loaded = recorded.as_loaded(policy)
    masked = replace(
        loaded,
        ticket=ticket.model_copy(
            update={"subject": mask.text(ticket.subject), "body": mask.text(ticket.body)}
        ),
        history=[(speaker, mask.text(text)) for speaker, text in loaded.history],
        earlier=[t.model_copy(update={"subject": mask.text(t.subject)}) for t in loaded.earlier],
    )
    if masked.understand(reader).facts != loaded.understand(reader).facts:
        return "the screen reads the message differently once its personal data is replaced."
    return None
