"""From a mail's raw bytes to what a ticket needs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from infra.conversations.attachments import AttachedFile
from producers.mail.automatic import Content, Machine, has_auto_header, machine_kind
from producers.mail.body import read_body
from producers.mail.charsets import decode_header
from producers.mail.message_ids import DERIVED_ENDING, OUR_ID_HEADER, derived_id, read_ids, reference_in
from producers.mail.mime import Part, UnreadableMail, parse_parts
from producers.mail.senders import (
    addresses,
    form_addresses,
    is_no_reply,
    organisation,
    verify,
    written_addresses,
)

__all__ = ["Mail", "UnreadableMail", "parse_mail"]

_USUAL_HEADERS = ("from", "to", "subject", "date", "message-id", "received", "content-type")


@dataclass(frozen=True)
class Mail:
    sender: str | None
    """The first From address, in lower case; never Reply-To. None if there is no usable one."""
    recipients: tuple[str, ...]
    """To only."""
    subject: str
    """Always one line."""
    body: str
    """The whole text. Quoted history and forwarded mails are "> " lines."""
    message_id: str
    """With its angle brackets, as are the next two. Derived from the bytes when missing."""
    in_reply_to: str | None
    references: tuple[str, ...]
    date: datetime | None
    """In UTC. The sender's claim, so it must not become a ticket's `received_at`."""
    sender_verified: bool
    forged: bool
    """Our own server says that From failed DMARC."""
    machine: Machine | None
    """Set only when it is sure that no person wrote the mail."""
    auto_header: bool
    """A web form's real request has one too."""
    files: tuple[AttachedFile, ...]
    reply_to: tuple[str, ...]
    original_senders: tuple[str, ...]
    """Who wrote it, as a group that rewrites From says."""
    form_addresses: tuple[str, ...]
    """What the text gives after a label such as "Email:". Like the last two, only a claim."""
    list_address: str | None
    """The group or mailing list that it came through."""
    our_reference: str | None
    """The reply that it claims to be."""
    names: Mapping[str, str]
    """The name beside each address in From, Reply-To and a group's X-Original-From."""

    @property
    def attachments(self) -> tuple[str, ...]:
        """The names of the files that the sender meant us to look at."""
        return tuple(file.name for file in self.files if not file.is_decoration)

    @property
    def has_message_id(self) -> bool:
        return not self.message_id.endswith(DERIVED_ENDING)


def parse_mail(raw: bytes, *, trusted_authserv_ids: Sequence[str] = ()) -> Mail:
    """Raises UnreadableMail for what is not a mail or is over a limit; never cuts the text."""
    root = parse_parts(raw.removeprefix(b"\xef\xbb\xbf").lstrip())
    if not any(name in root for name in _USUAL_HEADERS):
        raise UnreadableMail(
            "it has no mail headers such as From or Subject" if raw.strip() else "it is empty"
        )
    body, files = read_body(root)
    subject = decode_header(" ".join(dict.fromkeys(root.headers("subject"))), _first_charset(root))
    senders = addresses(root.headers("from"))
    sender = senders[0] if senders else None
    verdict = verify(sender or "", root.header("authentication-results"), trusted_authserv_ids)
    one_sender = len(senders) == len(root.headers("from")) == 1
    message_id = next(iter(read_ids(root.header("message-id"))), None) or derived_id(raw)
    reply_to, filled_in = addresses(root.headers("reply-to")), form_addresses(body)
    original_senders = addresses(root.headers("x-original-from", "x-original-sender"))
    recipients = addresses(root.headers("to"))

    def any_stranger(claimed: list[str]) -> bool:
        # A bounce returns our own From line, and a newsletter prints its reader's address.
        others = (each for each in {*claimed} - {*recipients} if not is_no_reply(each))
        return any(organisation(each) != organisation(sender or "") for each in others)

    content = Content(
        sender, subject, body, any_stranger(reply_to), any_stranger(original_senders + filled_in[:1])
    )
    return Mail(
        sender=sender,
        recipients=tuple(recipients),
        subject=subject,
        body=body,
        message_id=message_id,
        in_reply_to=next(iter(read_ids(root.header("in-reply-to"))), None),
        references=read_ids(" ".join(root.headers("references"))),
        date=_date(root.header("date")),
        sender_verified=one_sender and verdict == "pass",
        forged=verdict == "fail",
        machine=machine_kind(root, content),
        auto_header=has_auto_header(root),
        files=files,
        reply_to=tuple(reply_to),
        original_senders=tuple(original_senders),
        form_addresses=tuple(filled_in),
        list_address=next(iter(written_addresses(root.header("list-post")[:1000])), None),
        our_reference=reference_in(message_id) or reference_in(root.header(OUR_ID_HEADER)),
        names=_names(root),
    )


def _names(root: Part) -> dict[str, str]:
    names: dict[str, str] = {}
    for header in root.headers("from") + root.headers("x-original-from") + root.headers("reply-to"):
        name = decode_header(header.rpartition("<")[0], _first_charset(root))
        if name and len(found := addresses([header])) == 1:
            names.setdefault(found[0], name)
    return names


def _first_charset(part: Part) -> str:
    return part.parameter("charset") or (_first_charset(part.children[0]) if part.children else "")


def _date(header: str) -> datetime | None:
    try:
        moment = parsedate_to_datetime(header[:200])
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, OverflowError, IndexError):
        return None
