"""Mail as customers write it, and the harness with its channels connected."""

from datetime import timedelta
from itertools import count
from typing import get_args

from fastapi import FastAPI, HTTPException, Request
from fastapi.testclient import TestClient
from sqlalchemy import select

import producers.tasks
from infra.queues.broker import create_celery
from infra.queues.names import QUEUES
from infra.settings import MEMORY_BROKER
from infra.store import deliveries, tables
from infra.store.conversation import StoredTicket
from producers.intake.web import routers
from producers.mail.importing import MailImporter
from producers.mail.settings import MailSettings
from tests.support.copilot import ANA
from tests.support.replies import act

SUPPORT = "support@shop.example"
QUESTION = "How long does shipping take?"
BIG_REFUND = "Please refund ORD-88."
_numbers = count(1)


def mail(body=QUESTION, *, sender=ANA, subject="Help", charset="utf-8", **headers):
    given = {name.replace("_", "-").title(): value for name, value in headers.items()}
    lines = {
        "From": sender,
        "To": SUPPORT,
        "Subject": subject,
        "Message-Id": f"<{next(_numbers)}@mail.example>",
        "Content-Type": f"text/plain; charset={charset}",
        **given,
    }
    head = "".join(f"{name}: {value}\r\n" for name, value in lines.items() if value is not None)
    return head.encode() + b"\r\n" + (body if isinstance(body, bytes) else body.encode()) + b"\r\n"


def rows(store, table):
    with store.read() as connection:
        return connection.execute(select(table).order_by(*table.primary_key)).all()


def stored_tickets(store):
    return [StoredTicket(**row._mapping) for row in rows(store, tables.tickets)]


def all_replies(store):
    with store.read() as connection:
        return deliveries.list_replies(connection, get_args(deliveries.State))


def intake_client(store):
    def require_token(request: Request):
        if request.headers.get("authorization") != "Bearer token":
            raise HTTPException(401)

    app = FastAPI()
    for router in routers(store, require_token):
        app.include_router(router)
    return TestClient(app)


class Office:
    """A harness whose channels come from the environment. Jobs run when `work` is called."""

    def __init__(self, copilot):
        self.copilot, self.store = copilot, copilot.store
        self.store.wake = lambda queue: None
        settings = MailSettings.load().model_copy(update={"mail_from": SUPPORT})
        self.importer = MailImporter.configured(self.store, settings, settings.mail_authserv_ids)
        self.deps = producers.tasks.ProducersDeps.from_environment(self.store, copilot.consumer)
        with create_celery(MEMORY_BROKER) as app:
            self.chores = producers.tasks.register(app, self.deps)

    def work(self, after_seconds=0):
        self.copilot.now += timedelta(seconds=after_seconds)
        while any(self.copilot.consumer.work(queue) for queue in QUEUES):
            pass

    def receive(self, raw):
        """Returns the mail's first decision."""
        ticket = self.importer.take(raw, "test").ticket
        self.work()
        return next(d for d in self.copilot.decisions(ticket.thread_id) if d.ticket_id == ticket.ticket_id)

    def settle(self, approval_id, **verdict):
        decision = self.copilot.settle(approval_id, **verdict)
        self.work()
        return decision

    def act(self, action, index=-1):
        act(self.store, self.replies[index].reply_id, action, "sam")
        self.work()

    def attempts(self, index=-1):
        with self.store.read() as connection:
            return [attempt.result for attempt in deliveries.list_attempts(connection, self.replies[index])]

    @property
    def replies(self):
        return all_replies(self.store)

    @property
    def states(self):
        return [reply.state for reply in self.replies]
