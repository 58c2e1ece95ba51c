"""Turns a decision into a draft or a queued reply, and retires the drafts that it replaces."""

import secrets
from collections.abc import Mapping
from datetime import timedelta

from sqlalchemy import Connection, func, insert, select

from infra.queues import outbox
from infra.queues.outbox import Job
from infra.store import Store
from infra.store.conversation import StoredDecision, StoredTicket, load_ticket, thread_decisions
from infra.store.deliveries import ON_THE_WAY, State, is_holding, lock_replies, queue_sending, set_reply_state
from infra.store.delivery_tables import deliveries
from infra.store.tables import decisions, threads
from producers.channels import Channel
from producers.sending.auto_send import AutoSend

_ANSWERS = frozenset({"policy_answer", "order_status"})


class Planner:
    def __init__(self, store: Store, channels: Mapping[str, Channel], auto_send: AutoSend) -> None:
        self._store = store
        self._channels = channels
        self._auto_send = auto_send

    def __call__(self, job: Job) -> None:
        now, decision_id = self._store.now(), int(job.subject)
        with self._store.write() as connection:
            lock_replies(self._store, connection)
            outbox.finish(connection, job)
            thread = _lock_and_read_thread(connection, decision_id)
            decision = thread.get(decision_id)
            ticket = load_ticket(connection, decision.ticket_id) if decision else None
            if decision is None or ticket is None:
                return  # erased meanwhile
            earlier = connection.execute(
                select(deliveries).where(deliveries.c.thread_id == decision.thread_id)
            ).all()
            if any(decision_id in (row.decision_id, row.edited_from) for row in earlier):
                return
            channel = self._channels.get(ticket.arrival.channel or "")
            state, note = self._first_state(connection, channel, decision, ticket)
            private = state == "draft" and channel is not None and channel.takes_notes
            if private:
                state, note = "queued", None
            on_its_way = [row for row in earlier if row.state in ON_THE_WAY and row.private <= private]
            if any(_repeats(decision, thread[row.decision_id]) for row in on_its_way):
                state, note = "superseded", "The same reply was already on its way."
            for row in earlier if state != "superseded" else ():
                goes_too = state == "queued" and private <= row.private
                if supersedes(decision, thread[row.decision_id], row.state, goes_too):
                    set_reply_state(connection, row.id, "superseded", now)
            if not decision.reply:
                return  # a record was closed without a message
            connection.execute(
                insert(deliveries).values(
                    decision_id=decision_id,
                    thread_id=ticket.thread_id,
                    customer_email=ticket.customer_email,
                    channel=ticket.arrival.channel,
                    reference=secrets.token_hex(12),
                    state=state,
                    note=note,
                    private=private,
                    automatic=state == "queued" and not decision.released,
                    actor=decision.author if decision.released else None,
                    tries=0,
                    created_at=now,
                    changed_at=now,
                )
            )
            if state == "queued":
                queue_sending(connection, ticket.thread_id, now)

    def _first_state(
        self, connection: Connection, channel: Channel | None, decision: StoredDecision, ticket: StoredTicket
    ) -> tuple[State, str | None]:
        if channel and not channel.reaches_customer:
            return "draft", None
        if ticket.customer_email is None:
            return "draft", "The message has no customer's address to reply to."
        if channel and decision.released:
            return "queued", None
        if channel is None or not self._auto_send.covers(decision):
            return "draft", None
        if _is_verdict(decision):
            return "queued", None  # a person acted, so this is no loop
        if ticket.arrival.customer_unknown:
            return "draft", "A form, a group or a colleague gave this address. Check it before you send."
        if ticket.arrival.auto_header or ticket.arrival.machine:
            return "draft", "The message is marked as automatic, so it gets no automatic reply."
        if self._sent_today(connection, ticket) >= (cap := self._auto_send.daily_cap):
            return "draft", f"This sender has had {cap} automatic replies in 24 hours, and may be a machine."
        # A helpdesk would get a note, of which we never learn what became.
        if not channel.takes_notes and self._auto_send.samples(decision):
            return "draft", "A small share of this category waits for a person, so that it stays measured."
        return "queued", None

    def _sent_today(self, connection: Connection, ticket: StoredTicket) -> int:
        counted = select(func.count()).where(
            deliveries.c.customer_email == ticket.customer_email,
            deliveries.c.created_at > self._store.now() - timedelta(hours=24),
            deliveries.c.channel == ticket.arrival.channel,
            deliveries.c.automatic,
            ~deliveries.c.private,
        )
        return connection.execute(counted).scalar_one()


def supersedes(newer: StoredDecision, older: StoredDecision, state: State, newer_is_queued: bool) -> bool:
    """Whether an unsent reply has nothing left to say. An answer to another question always stays."""
    if state not in ("draft", "failed", "queued") or older.reply_origin == "reviewer":
        return False
    if is_holding(older):
        # A draft may never go, so it does not take the place of a "please wait" that is on its way.
        return state != "queued" or newer_is_queued or not newer.reply
    if state == "queued" or not newer.reply:
        return False
    if older.action and newer.action and older.action.id == newer.action.id and not is_holding(newer):
        return _ANSWERS.isdisjoint(older.reasons)
    if older.reply == newer.reply:
        return True
    if not _ANSWERS.isdisjoint(older.reasons) or is_holding(newer):
        return False
    if older.refund:
        return newer.refund is not None and newer.refund.order_id == older.refund.order_id
    # The customer has supplied what we were about to ask for.
    moved_on = newer.refund is not None or "order_status" in newer.reasons
    return older.outcome == "ask_customer" and older.intent == newer.intent and moved_on


def _repeats(newer: StoredDecision, older: StoredDecision) -> bool:
    """Whether it says the same, or only reminds them of the same offer. A person who repeats means to."""
    reminds = newer.reasons == ["refund_status"] and newer.outcome == older.outcome == "ask_customer"
    same = newer.reply == older.reply or (reminds and newer.refund is not None)
    return same and newer.refund == older.refund and newer.reply_origin != "reviewer"


def _is_verdict(decision: StoredDecision) -> bool:
    return decision.revision > 1 and not is_holding(decision)


def _lock_and_read_thread(connection: Connection, decision_id: int) -> dict[int, StoredDecision]:
    """The lock keeps an erasure from missing the row that is about to be written."""
    of_decision = select(decisions.c.thread_id).where(decisions.c.id == decision_id).scalar_subquery()
    thread_id = connection.scalar(select(threads.c.id).where(threads.c.id == of_decision).with_for_update())
    return {decision.id: decision for decision in thread_decisions(connection, thread_id or "")}
