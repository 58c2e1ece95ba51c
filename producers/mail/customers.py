"""Whose ticket a mail is, when a form, a group or a colleague passes it on."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

from producers.mail.forwards import Forward, find_forwards, is_forward_subject, without_forward_prefix
from producers.mail.parsing import Mail
from producers.mail.senders import is_no_reply, organisation, written_addresses

# Anyone can have an address here, so sharing the domain makes nobody a colleague.
_PUBLIC_PROVIDER = re.compile(
    r"(gmail|googlemail|outlook|hotmail|live|yahoo|icloud|aol|gmx|proton|protonmail|fastmail|zoho|qq|163|126)\."
)
_WEBSITE_MAILBOX = re.compile(
    r"(web|contact)?forms?|submissions?|web|website|wordpress|www|notifications?|mailer"
)
_SEARCHED_LENGTH = 20_000


@dataclass(frozen=True)
class Customer:
    address: str | None
    """Where replies go. None if nobody can be answered."""
    known_by: Literal["from", "trusted_forwarder", "nothing"]
    """With "nothing", the address is only a claim, and a person gets the ticket."""
    subject: str
    body: str


@dataclass(frozen=True)
class OurSide:
    address: str | None = None
    trusted_forwarders: Sequence[str] = ()
    """Addresses and @domains, in lower case."""

    def includes(self, address: str | None) -> bool:
        """Whether the address is ours, or a colleague's."""
        if address is None or self.address is None:
            return False
        ours = organisation(self.address)
        return address == self.address or (organisation(address) == ours and not _PUBLIC_PROVIDER.match(ours))

    def trusts(self, address: str | None) -> bool:
        listed = self.trusted_forwarders
        return address is not None and (address in listed or f"@{address.rpartition('@')[2]}" in listed)


def find_customer(mail: Mail, us: OurSide, has_orders: Callable[[str], bool]) -> Customer:
    """The sender, unless the mail speaks for someone else. Only a trusted forwarder is believed about who."""
    sender = mail.sender
    as_written = partial(Customer, subject=mail.subject, body=mail.body)
    relayed = _is_relayed(mail, has_orders)
    answerable = sender is not None and sender != us.address and not is_no_reply(sender)
    if answerable and not (relayed or us.includes(sender) or us.trusts(sender)):
        return as_written(sender, "from")

    named, forward = _who_is_named(mail, us)
    if len(named) == 1:
        # Mail that is addressed to the customer is an answer to them, with a copy for us.
        if not us.trusts(sender) or mail.forged or named[0] in mail.recipients:
            return as_written(named[0], "nothing")
        return _as_the_customer_wrote(mail, forward) if forward else as_written(named[0], "trusted_forwarder")
    if sender is None:
        return as_written(None, "from")
    if relayed or not answerable:
        return as_written(None, "nothing")
    # A colleague, who writes either for themselves or about a customer.
    mentions_others = _outsiders(written_addresses(mail.body[:_SEARCHED_LENGTH]), mail, us)
    for_others = named or mentions_others or is_forward_subject(mail.subject)
    return as_written(sender, "nothing" if for_others else "from")


def _who_is_named(mail: Mail, us: OurSide) -> tuple[list[str], Forward | None]:
    """The outside addresses that a group, Reply-To, a forward or a form's field gives, in that order."""
    if named := _outsiders(mail.original_senders[:1], mail, us) or _outsiders(mail.reply_to, mail, us):
        return named, None
    forwards = find_forwards(mail.subject, mail.body)
    # Among colleagues, a mail may have been passed on more than once.
    if forward := next((each for each in forwards if not us.includes(each.sender)), None):
        return _outsiders([forward.sender], mail, us), forward
    return ([] if forwards else _outsiders(mail.form_addresses, mail, us)), None


def _outsiders(addresses: Sequence[str], mail: Mail, us: OurSide) -> list[str]:
    return [
        address
        for address in dict.fromkeys(addresses)
        if not (address == mail.sender or is_no_reply(address) or us.includes(address) or us.trusts(address))
    ]


def _is_relayed(mail: Mail, has_orders: Callable[[str], bool]) -> bool:
    """Whether From looks like a form's or a group's. People set Reply-To too, so that alone says nothing."""
    sender = mail.sender or ""
    if mail.original_senders:
        return sender not in mail.original_senders
    elsewhere = [each for each in mail.reply_to if organisation(each) != organisation(sender)]
    if mail.list_address in elsewhere:
        return False  # the list kept the author in From, and asks for replies itself
    words = re.split(r"[._+-]", sender.partition("@")[0])
    from_website = any(_WEBSITE_MAILBOX.fullmatch(word) for word in words)
    if not elsewhere:
        return from_website and bool(mail.form_addresses) and not has_orders(sender)
    by_machine = from_website or mail.auto_header or mail.list_address is not None
    is_for_another = elsewhere[0] in mail.form_addresses or has_orders(elsewhere[0])
    return (by_machine or is_for_another) and not has_orders(sender)


def _as_the_customer_wrote(mail: Mail, forward: Forward) -> Customer:
    """The colleague's note is not the customer's words, so it follows them as a quote."""
    note = "\n".join(f"> {line}".rstrip() for line in forward.above.split("\n"))
    body = f"{forward.text}\n\n{note}"
    return Customer(forward.sender, "trusted_forwarder", without_forward_prefix(mail.subject), body)
