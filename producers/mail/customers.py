"""Whose ticket a mail is, when a form, a group or a colleague passes it on."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from producers.mail.forwards import Forward, find_forwards, is_forward_subject, without_forward_prefix
from producers.mail.parsing import Mail
from producers.mail.senders import is_no_reply, organisation

# Anyone can have an address here, so sharing the domain makes nobody a colleague.
_PUBLIC_PROVIDER = re.compile(
    r"(gmail|googlemail|outlook|hotmail|live|yahoo|icloud|aol|gmx|proton|protonmail|fastmail|zoho|qq|163|126)\."
)
_WEBSITE_MAILBOX = re.compile(
    r"(web|contact)?forms?|submissions?|website|wordpress|www|notifications?|mailer"
)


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


def find_customer(mail: Mail, us: OurSide) -> Customer:
    """The sender, unless the mail speaks for someone else. Only a trusted forwarder is believed about who."""
    sender = mail.sender
    trusted = us.trusts(sender) and not mail.forged
    answerable = None if sender is None or sender == us.address or is_no_reply(sender) else sender
    if not (us.trusts(sender) or us.includes(sender) or answerable is None or _is_relayed(mail)):
        return Customer(sender, "from", mail.subject, mail.body)

    def outsiders(addresses: Sequence[str]) -> list[str]:
        others = (each for each in dict.fromkeys(addresses) if each != sender and not is_no_reply(each))
        return [each for each in others if not (us.includes(each) or us.trusts(each))]

    named = outsiders(mail.original_senders[:1]) or outsiders(mail.reply_to)
    forwards = [] if named else find_forwards(mail.subject, mail.body)
    # Among colleagues, a mail may have been passed on more than once.
    forward = next((each for each in forwards if not us.includes(each.sender)), None)
    if forward:
        named = outsiders([forward.sender])
    elif not named and not forwards:
        named = outsiders(mail.form_addresses)
    # Mail that is addressed to the customer is an answer to them, with a copy for us.
    if len(named) == 1 and trusted and named[0] not in mail.recipients:
        return _as_the_customer_wrote(mail, forward) if forward else _named(mail, named[0])
    if len(named) == 1:
        return Customer(named[0], "nothing", mail.subject, mail.body)
    speaks_for_others = named or forward or is_forward_subject(mail.subject) or _is_relayed(mail)
    if sender is None or (answerable and not speaks_for_others):
        return Customer(sender, "from", mail.subject, mail.body)
    return Customer(None if _is_relayed(mail) else answerable, "nothing", mail.subject, mail.body)


def _is_relayed(mail: Mail) -> bool:
    """Whether From looks like a form's or a group's. People set Reply-To too, so that alone says nothing."""
    sender = mail.sender or ""
    if mail.original_senders:
        return sender not in mail.original_senders
    elsewhere = [each for each in mail.reply_to if organisation(each) != organisation(sender)]
    if mail.list_address and mail.list_address in elsewhere:
        return False  # the list kept the author in From, and asks for replies itself
    words = re.split(r"[._+-]", sender.partition("@")[0])
    from_website = any(_WEBSITE_MAILBOX.fullmatch(word) for word in words)
    if not elsewhere:
        return from_website and bool(mail.form_addresses)
    is_filled_in = any(each in mail.form_addresses for each in elsewhere)
    return from_website or is_filled_in or mail.auto_header or mail.list_address is not None


def _named(mail: Mail, address: str) -> Customer:
    return Customer(address, "trusted_forwarder", mail.subject, mail.body)


def _as_the_customer_wrote(mail: Mail, forward: Forward) -> Customer:
    """The colleague's note is not the customer's words, so it follows them as a quote."""
    note = "\n".join(f"> {line}".rstrip() for line in forward.above.split("\n"))
    body = f"{forward.text}\n\n> Forwarded by {mail.sender}\n{note}"
    return Customer(forward.sender, "trusted_forwarder", without_forward_prefix(mail.subject), body)
