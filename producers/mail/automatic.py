"""Tells mail that machines send from requests: by standards first, then by structure, and last by wording.

A wrong yes would silence a customer, so doubt means no.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from producers.mail.mime import REACTION_TYPE, Part
from producers.mail.senders import is_no_reply, written_addresses

Machine = Literal["bounce", "auto_reply", "bulk_mail"]
"""A bounce is never read. The others are still screened, and a risk or a refund request in them counts."""

_NOTICE_LENGTH = 2500
_REPORTS = ("delivery-status", "feedback-report")
_DAEMON = re.compile(r"\bm(ail(er)?)?[-_. ]?daemon|mail[-_. ]?delivery[-_. ]?(sub)?system", re.IGNORECASE)
# People write from these too.
_SERVER_MAILBOX = re.compile(
    r"post[-_.]?master|owner-.*|.*-(owner|admin|request)|(.*[-_.])?bounces?([-+_.].*)?|majordomo|listserv|sympa"
)
_BOUNCE_SUBJECT = re.compile(
    r"(mail )?(undeliver(able|ed (e-?)?m)|returned mail|failure notice"
    r"|delivery (status|fail|has failed|notification)|退信)",
    re.IGNORECASE,
)
_BOUNCE_EVIDENCE = [
    re.compile(pattern, re.IGNORECASE | re.MULTILINE)
    for pattern in (
        # An SMTP reply (RFC 5321), its enhanced code (RFC 3463), and a report's fields (RFC 3464).
        r"(?<![\w.,$€£#-])(?:42[01]|45[0-2]|55[0-4])[ :-]+[a-z45<#]",
        r"(?<![\w.])[45]\.[0-7]\.\d{1,3}(?!\.?\w)",
        r"(final|original)-?recipient|diagnostic-?code|reporting-?mta",
        # The returned mail's headers, and the usual words.
        r"^[> ]{0,9}(received|message-id|return-path): ",
        r"\bbounce|undeliverable|(unknown|no such) (user|recipient)|user unknown"
        r"|mailbox (is )?(full|unavailable)"
        r"|\b(message|e?-?mail|post)\b[^.?!]{0,80}(\bnot (be |been )?delivered|rejected|discarded|moderator)",
    )
]
_ADDRESS_LINE = re.compile(r"^[ \t>*-]{0,12}<?[^\s<>@:]{1,64}@[^\s<>]{1,255}>?:?[ \t]*$", re.MULTILINE)
_AUTO_REPLY_SUBJECT = re.compile(
    r"\[?(automatic reply|auto[- ]?(reply|response)|out of office auto ?reply|automatische antwort"
    r"|réponse automatique|respuesta automática|自动回复|自動回覆|自動応答) ?[:：\]]",
    re.IGNORECASE,
)
_AWAY = re.compile(
    r"out of (the )?office|away from (the|my) (office|desk)|on (vacation|holiday|\w* ?leave)\b"
    r"|auto(matic|mated)?[- ]?(reply|response)|abwesen|自动回复|休假",
    re.IGNORECASE,
)
_REPLY_SUBJECT = re.compile(r"(re|aw|auto|回复|答复) ?[:：]", re.IGNORECASE)
# A responder's label in its owner's language: it stands before our "Re:", or has the root of "automatic".
_RESPONDER_LABEL = re.compile(
    r"([^\W\d][^\d:：\[\]#]{5,40}|[^\x00-\u2e7f]{3,12})[:：] ?re:"
    r"|(?!automat(ic|ed)\b)(\w+ ){0,2}(autom[aá]+t|otomat|автомат|αυτόματ|自动|自動|자동)[^:：]{2,25}[:：]",
    re.IGNORECASE,
)
_RESPONDER_HEADERS = ("x-autoreply", "x-autorespond", "x-autoresponder")


@dataclass(frozen=True)
class Content:
    sender: str | None
    subject: str
    body: str
    reply_elsewhere: bool
    """Its Reply-To is outside the sender's organisation, as in a form's mail and in some newsletters."""
    names_an_author: bool
    """A form's field or a group's header gives someone else's address."""


def has_auto_header(mail: Part) -> bool:
    return (
        _first_word(mail, "auto-submitted") not in ("", "no")
        or _first_word(mail, "precedence") in ("bulk", "list", "junk")
        or _says_auto_replied(mail)
    )


def machine_kind(mail: Part, content: Content) -> Machine | None:
    if _is_delivery_report(mail):
        return "bounce"
    if _report_type(mail) == "disposition-notification" or _is_reaction(mail):
        return "auto_reply"
    if _AUTO_REPLY_SUBJECT.match(content.subject):
        return "auto_reply"
    # People write through forms and groups, also to ask about a bounce.
    is_passed_on = content.names_an_author or content.reply_elsewhere
    if not is_passed_on and (notice := _server_notice(mail, content)):
        return notice
    if _is_auto_reply(mail, content) and (not is_passed_on or (_says_auto_replied(mail) and _is_reply(mail))):
        return "auto_reply"
    is_form = content.names_an_author or (content.reply_elsewhere and _is_from_no_reply(content))
    return "bulk_mail" if not is_form and _is_newsletter(mail, content) else None


def _is_delivery_report(mail: Part) -> bool:
    kinds = [_report_type(mail), *(part.get_content_subtype() for part in _own_parts(mail))]
    return any(kind.endswith(_REPORTS) for kind in kinds) or bool(_DAEMON.search(mail.header("from")))


def _is_reaction(mail: Part) -> bool:
    """Gmail's form, or that of RFC 9078 with nothing written beside it."""
    leaves = [part for part in _own_parts(mail) if part.get_content_maintype() != "multipart"]
    reactions = [part.get_content_disposition() == "reaction" for part in leaves]
    stands_for_all = any if mail.get_content_subtype() == "alternative" else all
    is_gmails = any(part.get_content_type() == REACTION_TYPE for part in leaves)
    return is_gmails or (any(reactions) and stands_for_all(reactions))


def _server_notice(mail: Part, content: Content) -> Machine | None:
    """For a failure in a server's own format, weighs who sent it against what it holds."""
    sender, text = content.sender, f"{content.subject}\n{content.body[:_NOTICE_LENGTH]}"
    mailbox, _, host = (sender or mail.header("from").lower()).partition("@")
    no_return, no_reply = _has_no_return_path(mail), _is_from_no_reply(content)
    server = bool(_SERVER_MAILBOX.fullmatch(mailbox))
    automatic = has_auto_header(mail) or (server and ("list-id" in mail or host.startswith("list")))
    announced = "x-failed-recipients" in mail or bool(_BOUNCE_SUBJECT.match(content.subject))
    evidence = sum(bool(pattern.search(text)) for pattern in _BOUNCE_EVIDENCE)
    asks = _asks(content.body[:500])
    # A notice lists its recipient on a line of its own. So does a signature, so that needs company.
    if _ADDRESS_LINE.search(text) and (evidence or (no_return and not asks)):
        evidence += 1
    if not (no_return or server or no_reply or sender is None):
        # A gateway may have any address. So may a customer who pastes a bounce, and asks about it.
        is_gateway = (announced and evidence) or (automatic and evidence > 2)
        return "auto_reply" if is_gateway and not asks else None
    if announced:
        return "bounce"
    signs = no_return + automatic + (no_reply or server or sender is None)
    if signs == 1 and asks and not no_reply:
        return None
    if evidence and signs + evidence >= (3 if signs > 1 or no_reply else 4):
        return "bounce"
    # Too little to leave it unread, and enough to leave it unanswered.
    if server:
        return "auto_reply" if signs > 1 else None
    is_notice = (no_reply and (evidence or no_return)) or (no_return and written_addresses(text))
    return "auto_reply" if evidence > 1 or (is_notice and not asks) else None


def _is_auto_reply(mail: Part, content: Content) -> bool:
    subject, start = content.subject, content.body[:500]
    is_reply = _is_reply(mail) or bool(_REPLY_SUBJECT.match(subject))
    if _says_auto_replied(mail):
        # Some forms carry this header by mistake.
        is_request = _asks(start) or re.search(r"\bform(ul\w+)?\b", subject, re.IGNORECASE)
        return is_reply or not is_request or bool(_AWAY.search(f"{subject}\n{start}"))
    # A customer's own help desk marks what people wrote as automatic, so that mark needs a second sign.
    return has_auto_header(mail) and bool(
        _AWAY.match(subject) or _RESPONDER_LABEL.match(subject) or (is_reply and _has_no_return_path(mail))
    )


def _is_newsletter(mail: Part, content: Content) -> bool:
    """Sent to many, by a list that takes no posts (RFC 2369). One sign is not enough: sales tools add it."""
    if _is_reply(mail) or "x-original-sender" in mail or "@" in mail.header("list-post"):
        return False
    signs = [
        "list-unsubscribe" in mail,
        "list-id" in mail,
        _first_word(mail, "precedence") in ("bulk", "junk"),
        _is_from_no_reply(content),
    ]
    return sum(signs) > 1 and (signs[0] or signs[3])


def _own_parts(part: Part) -> Iterator[Part]:
    """Leaves out the inside of attached mails, so that a forwarded bounce is not one itself."""
    yield part
    if part.get_content_maintype() == "multipart":
        for child in part.children:
            yield from _own_parts(child)


def _is_reply(mail: Part) -> bool:
    return "in-reply-to" in mail


def _is_from_no_reply(content: Content) -> bool:
    return content.sender is not None and is_no_reply(content.sender)


def _asks(text: str) -> bool:
    return bool(re.search(r"\?(\s|$)|？", text))


def _report_type(mail: Part) -> str:
    return mail.parameter("report-type").lower() if mail.get_content_type() == "multipart/report" else ""


def _has_no_return_path(mail: Part) -> bool:
    path = mail.header("return-path")
    return path.replace(" ", "") == "<>" or bool(_DAEMON.search(path))


def _says_auto_replied(mail: Part) -> bool:
    return (
        _first_word(mail, "auto-submitted") == "auto-replied"
        or _first_word(mail, "precedence") == "auto_reply"
        or any(_first_word(mail, name) not in ("", "no", "false") for name in _RESPONDER_HEADERS)
    )


def _first_word(mail: Part, header: str) -> str:
    return re.split(r"[\s;(]", mail.header(header), maxsplit=1)[0].lower()
