"""From raw mail to a stored ticket in the right thread, whichever way the mail came."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Self

from pydantic import ValidationError
from sqlalchemy import Connection, select
from sqlalchemy.exc import SQLAlchemyError

from infra.arrival import Arrival
from infra.contracts import Ticket
from infra.contracts.fields import explain
from infra.conversations.attachments import keep_files
from infra.store import Store
from infra.store.deliveries import lock_replies, set_reply_state
from infra.store.delivery_tables import deliveries
from infra.store.tables import order_contacts, tickets
from producers.intake.accepting import accept, digest, first_sight, park_once
from producers.mail.customers import Customer, OurSide, find_customer
from producers.mail.forwards import is_forward_subject
from producers.mail.message_ids import bounced_reference, reference_in
from producers.mail.parsing import Mail, UnreadableMail, parse_mail
from producers.mail.settings import MailSettings, names

log = logging.getLogger(__name__)

CHANNEL = "mail"
_REFERENCES_KEPT = 20


@dataclass(frozen=True)
class Imported:
    """With neither field, the mail had come in before."""

    ticket: Ticket | None = None
    problem: str | None = None
    """Why it is parked."""


@dataclass(frozen=True)
class MailImporter:
    store: Store
    trusted_authserv_ids: Sequence[str] = ()
    own_address: str | None = None
    trusted_forwarders: Sequence[str] = ()

    @classmethod
    def configured(cls, store: Store, settings: MailSettings, authserv_ids: str = "") -> Self:
        """`authserv_ids` is the setting for the way that the mail came."""
        return cls(store, names(authserv_ids), settings.own_address, names(settings.mail_trusted_forwarders))

    def take(self, raw: bytes, source: str, received_at: datetime | None = None) -> Imported:
        """Once this returns, the mail is stored or parked. Taking it again is harmless."""
        try:
            mail = parse_mail(raw, trusted_authserv_ids=self.trusted_authserv_ids)
            customer = find_customer(mail, self._us, self._has_orders)
            ticket = _ticket(mail, customer, received_at or self.store.now())
        except UnreadableMail as error:
            return self.park(raw, source, error.cause)
        except ValidationError as error:
            return self.park(raw, source, explain(error))
        except SQLAlchemyError:
            raise  # no fault of the mail's, so it is read again later
        except Exception as error:
            # One mail that trips the parser must not hold up those behind it.
            log.error("The mail parser failed", extra={"cause": type(error).__name__})
            return self.park(raw, source, f"the mail parser failed with {type(error).__name__}")
        content = _content_digest(mail)
        bounced = bounced_reference(raw) if mail.machine == "bounce" else None
        with self.store.write() as connection:
            self.store.lock(connection, f"mail from {mail.sender}", f"mail from {customer.address}")
            if not first_sight(connection, content):
                return Imported()
            if bounced:
                self._mark_bounced(connection, bounced)
            ticket = _placed(connection, ticket, mail, content)
            receipt = accept(connection, ticket, self.store.now(), self._arrival(connection, mail, customer))
            keep_files(connection, receipt.thread_id, receipt.ticket_id, mail.files)
        return Imported(ticket)

    def park(self, raw: bytes, source: str, cause: str) -> Imported:
        with self.store.write() as connection:
            park_once(connection, source, raw, cause, self.store.now())
        return Imported(problem=cause)

    def _mark_bounced(self, connection: Connection, reference: str) -> None:
        lock_replies(self.store, connection)
        went_out = (deliveries.c.reference == reference) & deliveries.c.state.in_(("sent", "unknown"))
        if reply := connection.scalar(select(deliveries.c.id).where(went_out)):
            note = "The mail bounced. The notice in the mailbox says why."
            set_reply_state(connection, reply, "failed", self.store.now(), note)

    @property
    def _us(self) -> OurSide:
        return OurSide(self.own_address, self.trusted_forwarders)

    def _has_orders(self, address: str) -> bool:
        with self.store.read() as connection:
            wanted = select(order_contacts.c.order_id).where(order_contacts.c.email == address).limit(1)
            return connection.scalar(wanted) is not None

    def _arrival(self, connection: Connection, mail: Mail, customer: Customer) -> Arrival:
        sent_by_us = select(deliveries.c.id).where(deliveries.c.reference == mail.our_reference)
        ours = connection.scalar(sent_by_us) or self._is_copied_answer(mail)
        passed_on = customer.known_by == "trusted_forwarder"
        # A trusted form or group marks all that it passes on as automatic.
        marked_by_forwarder = passed_on or self._us.trusts(mail.list_address)
        machine = None if passed_on and mail.machine == "bulk_mail" else mail.machine
        return Arrival(
            channel=CHANNEL,
            route={
                "message_id": mail.message_id if mail.has_message_id else None,
                "references": [*_ancestors(mail)],
            },
            outside_id=mail.message_id if mail.has_message_id else None,
            machine="own_mail" if ours else machine,
            auto_header=mail.auto_header and not marked_by_forwarder,
            customer_unknown=customer.known_by == "nothing",
            attachments=mail.attachments,
            sender_name=mail.names.get(customer.address or ""),
        )

    def _is_copied_answer(self, mail: Mail) -> bool:
        """A colleague answered a customer from our address, and the inbox got a copy."""
        to_outsiders = bool(mail.recipients) and not any(map(self._us.includes, mail.recipients))
        is_answer = mail.in_reply_to is not None and not is_forward_subject(mail.subject)
        authors = {mail.sender, *mail.reply_to, *mail.original_senders}
        return mail.sender is not None and authors == {self.own_address} and is_answer and to_outsiders


def _ticket(mail: Mail, customer: Customer, received_at: datetime) -> Ticket:
    return Ticket(
        customer_email=customer.address,
        subject=customer.subject,
        body=customer.body,
        received_at=received_at,
        # A server vouches for From, and not for whom the mail names.
        sender_verified=mail.sender_verified and customer.known_by == "from",
    )


def _content_digest(mail: Mail) -> str:
    """Leaves out what differs between two copies of one mail: transport headers and line ends."""
    identity = mail.message_id if mail.has_message_id or mail.date is None else mail.date
    return digest(CHANNEL, identity, mail.sender, mail.subject, "".join(mail.body.split()), mail.attachments)


def _ancestors(mail: Mail) -> list[str]:
    """The first mail of the conversation, then the latest ones."""
    earlier = [name for name in mail.references if name != mail.in_reply_to]
    earlier += [mail.in_reply_to] if mail.in_reply_to else []
    return [*earlier[:1], *earlier[1:][1 - _REFERENCES_KEPT :]]


def _ticket_id(name: str, sender: str | None) -> str:
    # The sender is part of the id, so another customer's Message-ID names nothing of theirs.
    return f"M-{digest(name, sender)[:16]}"


def _placed(connection: Connection, ticket: Ticket, mail: Mail, content: str) -> Ticket:
    sender = ticket.customer_email
    ticket_id = _ticket_id(mail.message_id, sender)
    if connection.scalar(select(tickets.c.seq).where(tickets.c.id == ticket_id)):
        ticket_id = _ticket_id(content, sender)  # a reused Message-ID
    ancestors = _ancestors(mail)
    thread_id = _thread_of(connection, ancestors, sender) if sender and ancestors else ticket_id
    return ticket.model_copy(update={"ticket_id": ticket_id, "thread_id": thread_id})


def _thread_of(connection: Connection, ancestors: list[str], sender: str) -> str:
    for name in reversed(ancestors):
        if reference := reference_in(name):
            query = select(deliveries.c.thread_id, deliveries.c.customer_email)
            query = query.where(deliveries.c.reference == reference)
        else:
            query = select(tickets.c.thread_id, tickets.c.customer_email)
            query = query.where(tickets.c.id == _ticket_id(name, sender))
        if (found := connection.execute(query).first()) and found.customer_email == sender:
            return str(found.thread_id)
    # The first mail may yet arrive, and would then open this very thread.
    return _ticket_id(ancestors[0], sender)
