"""Who is behind a conversation. Each query walks an index for a fixed number of rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, select

from approvals.inputs import NotFound
from infra.colleagues import colleagues_orders, company_domain
from infra.contracts import Order
from infra.conversations import past
from infra.conversations.past import Said
from infra.store.conversation_tables import messages
from infra.store.tables import approvals, order_contacts, orders, threads, tickets
from infra.tabular.columns import name_key

MOST_INVOICES, _MOST_CONVERSATIONS, _MOST_COLLEAGUES = 24, 10, 5
_COMPANY_THREADS_READ = 200
_COMPANY_KEYS = frozenset(
    name_key(f"{what}{ending}")
    for what in ("company", "organization", "organisation")
    for ending in ("", " name")
)


@dataclass(frozen=True)
class Conversation:
    email: str
    name: str | None
    subject: str
    opened_at: datetime
    ticket_id: str | None
    """None for one that was imported from the past, whose words are in `said`."""
    said: Sequence[Said]
    needs_person: bool


@dataclass(frozen=True)
class Billing:
    invoices: Sequence[Order] = ()
    """The latest, newest first."""
    has_more: bool = False
    are_colleagues: bool = False
    """The sender has none, and these are under other addresses at their company."""
    problem: str | None = None

    @classmethod
    def of(cls, found: Sequence[Order], *, are_colleagues: bool = False) -> "Billing":
        latest = sorted(found, key=lambda order: (order.placed_at, order.order_id), reverse=True)
        return cls(latest[:MOST_INVOICES], len(latest) > MOST_INVOICES, are_colleagues)

    @property
    def plan(self) -> Order | None:
        """The latest invoice that names one."""
        return next((each for each in self.invoices if each.plan and each.status != "cancelled"), None)


@dataclass(frozen=True)
class Customer:
    thread_id: str
    email: str | None
    name: str | None
    company: str | None
    billing: Billing | None
    """None while a live billing system has yet to be asked."""
    conversations: Sequence[Conversation]
    """Their others, newest first."""
    has_more_conversations: bool
    colleagues: Sequence[Conversation]
    """The latest of each."""


def load_customer(connection: Connection, thread_id: str, *, billing_is_live: bool = False) -> Customer:
    thread = connection.execute(select(threads.c.customer_email).where(threads.c.id == thread_id)).first()
    if thread is None:
        raise NotFound(f"there is no conversation {thread_id}")
    email: str | None = thread.customer_email
    domain = company_domain(email)
    theirs = select(threads.c.id).where(threads.c.customer_email == email, threads.c.id != thread_id)
    latest = theirs.order_by(threads.c.opened_at.desc()).limit(_MOST_CONVERSATIONS + 1)
    other_ids = connection.scalars(latest).all() if email else []
    others = _conversations(connection, other_ids[:_MOST_CONVERSATIONS])
    names = select(messages.c.name).where(messages.c.thread_id == thread_id, messages.c.author == "customer")
    name = connection.scalar(names.where(messages.c.name.is_not(None)).order_by(messages.c.turn).limit(1))
    return Customer(
        thread_id=thread_id,
        email=email,
        name=name or next((each.name for each in others if each.name), None),
        company=_company_named(connection, thread_id) or domain,
        billing=None if billing_is_live and email else _stored_billing(connection, email),
        conversations=others,
        has_more_conversations=len(other_ids) > _MOST_CONVERSATIONS,
        colleagues=_conversations(connection, _colleagues_threads(connection, email, domain)),
    )


def _company_named(connection: Connection, thread_id: str) -> str | None:
    """As a gateway or a file's column gave it."""
    given = connection.scalar(select(tickets.c.metadata).where(tickets.c.thread_id == thread_id).limit(1))
    named = (value for key, value in (given or {}).items() if name_key(key) in _COMPANY_KEYS)
    return next((value for value in named if value and isinstance(value, str)), None)


def _stored_billing(connection: Connection, email: str | None) -> Billing:
    documents = select(orders.c.document).join(order_contacts, order_contacts.c.order_id == orders.c.id)
    own = documents.where(order_contacts.c.email == email).order_by(order_contacts.c.placed_at.desc())
    if email and (found := connection.scalars(own.limit(MOST_INVOICES + 1)).all()):
        return Billing.of([Order.model_validate_json(each) for each in found])
    return Billing.of(colleagues_orders(connection, email), are_colleagues=True)


def _colleagues_threads(connection: Connection, email: str | None, domain: str | None) -> list[str]:
    if domain is None:
        return []
    at_company = select(*threads.c["customer_email", "id"]).where(threads.c.domain == domain)
    latest: dict[str, str] = {}
    for address, thread_id in connection.execute(
        at_company.order_by(threads.c.opened_at.desc()).limit(_COMPANY_THREADS_READ)
    ):
        latest.setdefault(address, thread_id)
    return [thread_id for address, thread_id in latest.items() if address != email][:_MOST_COLLEAGUES]


def _conversations(connection: Connection, thread_ids: Sequence[str]) -> list[Conversation]:
    """In the order given."""
    if not thread_ids:
        return []
    in_thread = messages.alias()
    first = select(in_thread.c.id).where(in_thread.c.thread_id == threads.c.id).order_by(in_thread.c.turn)
    openings = (
        select(threads.c.customer_email, *messages.c["thread_id", "name", "subject", "text", "ticket_id"])
        .add_columns(messages.c.written_at)
        .join_from(threads, messages, messages.c.id == first.limit(1).scalar_subquery())
        .where(threads.c.id.in_(thread_ids))
    )
    rows = {row.thread_id: row for row in connection.execute(openings)}
    records = select(*approvals.c["thread_id", "status"]).where(approvals.c.thread_id.in_(thread_ids))
    waiting = {record.thread_id for record in connection.execute(records) if record.status == "pending"}
    imported = past.load(connection, [key for key, row in rows.items() if row.ticket_id is None])
    said = {each.thread_id: each.said for each in imported}
    return [
        Conversation(
            email=row.customer_email,
            name=row.name,
            subject=row.subject or row.text,
            opened_at=row.written_at,
            ticket_id=row.ticket_id,
            said=said.get(key, ()),
            needs_person=key in waiting,
        )
        for key in thread_ids
        if (row := rows.get(key))
    ]
