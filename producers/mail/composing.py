"""A reply as a mail. The customer chose the subject and the address, so neither may add a header."""

import re
from email.header import Header
from email.message import MIMEPart
from email.policy import SMTP
from email.utils import format_datetime, formataddr, parseaddr

from infra.privacy.masking import mask_secrets
from infra.store import system_clock
from producers.channels import ChannelFailure, Outgoing
from producers.mail.message_ids import OUR_ID_HEADER, message_id_for
from producers.mail.senders import is_no_reply

_LOCAL_PART = re.compile(r"[\w.!#$%&'*+/=?^`{|}~-]+")
_DOMAIN = re.compile(r"[a-z0-9_.-]+")
_REPLY_PREFIX = re.compile(r"(re|aw|回复|答复) ?[:：]", re.IGNORECASE)
_LONGEST_PLAIN_SUBJECT = 900


def recipient(outgoing: Outgoing) -> str:
    if outgoing.reply.customer_email is None:
        raise ChannelFailure("The message has no customer's address to reply to.")
    if is_no_reply(outgoing.reply.customer_email):
        raise ChannelFailure("The sender's address takes no replies.")
    local, _, domain = outgoing.reply.customer_email.rpartition("@")
    try:
        domain = domain.encode("idna").decode()
    except UnicodeError:
        domain = ""
    if not (_LOCAL_PART.fullmatch(local) and _DOMAIN.fullmatch(domain)):
        raise ChannelFailure("The sender's address is not one that mail can be sent to.")
    return f"{local}@{domain}"


def compose(outgoing: Outgoing, mail_from: str) -> bytes:
    reply, route = outgoing.reply, outgoing.answers.arrival.route
    name, own_address = parseaddr(mail_from)
    parent, ancestors = route.get("message_id"), route.get("references")
    references = [*(ancestors if isinstance(ancestors, list) else []), *([parent] if parent else [])]
    no_person = reply.automatic and reply.reply_origin != "reviewer"
    # The standard library would fold a long Message-ID into encoded words, which breaks threading.
    headers = {
        "From": formataddr((name, own_address)),
        "To": recipient(outgoing),
        "Subject": _subject(outgoing.answers.subject),
        "Date": format_datetime(system_clock()),
        "Message-ID": message_id_for(reply.reference, own_address),
        OUR_ID_HEADER: message_id_for(reply.reference, own_address),
        "In-Reply-To": parent,
        "References": "\r\n ".join(map(str, references)),
        "Auto-Submitted": "auto-replied" if no_person else None,
        "X-Auto-Response-Suppress": "OOF, AutoReply" if no_person else None,
        "MIME-Version": "1.0",
    }
    body = MIMEPart(SMTP)
    body.set_content(reply.reply, cte="quoted-printable")
    return "".join(f"{key}: {value}\r\n" for key, value in headers.items() if value).encode() + bytes(body)


def _subject(theirs: str) -> str:
    text = " ".join(mask_secrets(theirs).split()) or "your message"
    text = text if _REPLY_PREFIX.match(text) else f"Re: {text}"
    plain = text.isascii() and text.isprintable() and "=?" not in text and len(text) <= _LONGEST_PLAIN_SUBJECT
    return text if plain else Header(text, "utf-8", header_name="Subject").encode(linesep="\r\n")
