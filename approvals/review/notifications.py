"""Tells the team of a record or of other news, by signed webhook or Slack. Each message is a job row."""

import json
import logging
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from pydantic import SecretStr
from pydantic_core import to_json
from sqlalchemy import Connection

from approvals.settings import ReviewSettings
from approvals.wording import excerpt
from infra.contracts import Priority
from infra.contracts.money import format_money, from_minor
from infra.outbound import SendFailed, post, signed_headers
from infra.queues import outbox
from infra.queues.consumer import Consumer
from infra.queues.outbox import Job
from infra.store import Store
from infra.store.conversation import StoredTicket, load_ticket
from infra.store.records import ApprovalRecord, load_record

log = logging.getLogger(__name__)

NOTIFY = "approvals.notify"
"""Subject: an approval id, the occasion and the target, such as "APR-7 opened slack"."""
TELL = "approvals.tell"
"""Subject: the target, and the whole event as JSON."""
MOST_TRIES = 30
# Short, because a slow receiver holds a thread that could be deciding tickets.
_TIMEOUT_SECONDS = 5


@dataclass(frozen=True)
class News:
    """For the lead. It waits in a job, which erasure does not read, so it holds nothing of a customer's."""

    type: str
    text: str
    path: str
    data: dict[str, Any]


def queue_news(connection: Connection, settings: ReviewSettings, news: News, now: datetime) -> None:
    log.info("%s", news.text)
    link = settings.inbox_url and settings.inbox_url.rstrip("/") + news.path
    envelope = {"specversion": "1.0", "id": str(uuid.uuid4()), "source": "support-copilot", "time": now}
    event = to_json({**envelope, "type": news.type, "data": {**news.data, "text": news.text, "url": link}})
    for target in _targets(settings):
        outbox.add(connection, TELL, f"{target} {event.decode()}", now)


def queue_notifications(
    connection: Connection,
    settings: ReviewSettings,
    approval_id: str,
    occasion: Literal["opened", "overdue"],
    priority: Priority,
    now: datetime,
) -> None:
    urgency = outbox.URGENT if priority == "P0" else outbox.ORDINARY
    for target in _targets(settings):
        outbox.add(connection, NOTIFY, f"{approval_id} {occasion} {target}", now, priority=urgency)


class Notifier:
    def __init__(self, store: Store, consumer: Consumer, settings: ReviewSettings) -> None:
        self._store = store
        self._consumer = consumer
        self._settings = settings

    def __call__(self, job: Job) -> None:
        approval_id, occasion, target = job.subject.split()
        about = {"approval_id": approval_id, "target": target}
        with self._store.read() as connection:
            record = load_record(connection, approval_id)
            ticket = load_ticket(connection, record.ticket_id) if record else None

        def send() -> None:
            if record and ticket and record.status == "pending":
                inbox = self._settings.inbox_url
                told = occasion, record, ticket, inbox and f"{inbox.rstrip('/')}/approvals/{approval_id}"
                self._post(target, _webhook_event(*told), _slack_message(*told))

        self._attempt(job, send, about)

    def tell(self, job: Job) -> None:
        target, _, text = job.subject.partition(" ")
        event = json.loads(text)
        self._attempt(job, lambda: self._post(target, event, _slack_news(event["data"])), {"target": target})

    def _attempt(self, job: Job, send: Callable[[], None], about: dict[str, str]) -> None:
        try:
            send()
        except SendFailed as failure:
            # A second copy does no harm, so a message of unknown fate is sent again too.
            if failure.fate != "permanent" and job.retries + 1 < MOST_TRIES:
                log.warning("A notification failed and will be tried again: %s", failure, extra=about)
                with self._store.write() as connection:
                    outbox.retry(connection, job, self._consumer.next_try(job.retries, failure.retry_after))
                return
            log.error("A notification was given up: %s", failure, extra=about)
        with self._store.write() as connection:
            outbox.finish(connection, job)

    def _post(self, target: str, event: dict[str, Any], for_slack: dict[str, Any]) -> None:
        url, secret = _targets(self._settings).get(target), self._settings.notify_secret
        if url is None:
            raise SendFailed("this worker has no address set for it", "transient")
        if target == "webhook" and secret:
            body = to_json(event)
            headers = signed_headers(secret.get_secret_value(), event["id"], self._store.now(), body)
        else:
            body, headers = json.dumps(for_slack).encode(), {}
        post(url.get_secret_value(), body, headers=headers, timeout=_TIMEOUT_SECONDS)


def _targets(settings: ReviewSettings) -> dict[str, SecretStr]:
    urls = {"webhook": settings.notify_url, "slack": settings.notify_slack_url}
    return {target: url for target, url in urls.items() if url}


def _webhook_event(
    occasion: str, record: ApprovalRecord, ticket: StoredTicket, link: str | None
) -> dict[str, Any]:
    shared = {
        "ticket_id",
        "thread_id",
        "kind",
        "priority",
        "reasons",
        "status",
        "order_id",
        "currency",
        "deadline_at",
    }
    identity = f"{record.approval_id} {record.created_at.isoformat()} {occasion}"
    return {
        "specversion": "1.0",
        "id": str(uuid.uuid5(uuid.NAMESPACE_OID, identity)),
        "source": "support-copilot",
        "type": f"approval.{occasion}",
        "subject": record.ticket_id,
        "time": record.escalated_at if occasion == "overdue" else record.created_at,
        "data": {
            "approval_id": record.approval_id,
            **record.model_dump(include=shared),
            "asked": from_minor(record.asked, record.currency) if record.asked and record.currency else None,
            "excerpt": _excerpt(ticket),
            "url": link,
        },
    }


def _slack_message(
    occasion: str, record: ApprovalRecord, ticket: StoredTicket, link: str | None
) -> dict[str, Any]:
    asked = f" of {format_money(record.asked, record.currency)}" if record.asked and record.currency else ""
    state = "is overdue" if occasion == "overdue" else "needs a verdict"
    name = f"<{_slack_escaped(link)}|{record.approval_id}>" if link else record.approval_id
    headline = f"{name} {state}: {record.priority} {record.kind}{asked if record.kind == 'refund' else ''}"
    # Slack has no escape for * and _, so whatever a customer wrote goes only into plain_text.
    lines = [
        f"{excerpt(record.customer_email or 'Unknown sender')}: {_excerpt(ticket)}",
        excerpt(" ".join(record.notes), 400),
    ]
    plain = [{"type": "plain_text", "text": _slack_escaped(line), "emoji": False} for line in lines if line]
    parts = [{"type": "mrkdwn", "text": headline}, *plain]
    return {
        "text": headline,
        "blocks": [{"type": "section", "text": part} for part in parts],
        "unfurl_links": False,
    }


def _slack_news(data: dict[str, Any]) -> dict[str, Any]:
    text = _slack_escaped("\n".join(filter(None, (data["text"], data["url"]))))
    return {"text": text, "mrkdwn": False, "unfurl_links": False}


def _excerpt(ticket: StoredTicket) -> str:
    return excerpt("\n".join(filter(None, (ticket.subject and f"{ticket.subject} —", ticket.body))), 280)


def _slack_escaped(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
