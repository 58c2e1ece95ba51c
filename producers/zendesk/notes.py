"""Writes a reply back as a private note, in one update with its priority and tags."""

import re

from infra.store.deliveries import Reply
from producers.channels import Outgoing, Withheld
from producers.zendesk.api import ZendeskApi, ZendeskTicket

_PRIORITIES = {"P0": "urgent", "P1": "high", "P2": "normal"}
_RANKS = {"low": 1, "normal": 2, "high": 3, "urgent": 4}
_PLACEHOLDER_START = re.compile(r"\{(?=[{%])")


def write_note(api: ZendeskApi, outgoing: Outgoing) -> None:
    reply = outgoing.reply
    conversation = api.conversation(int(str(outgoing.answers.arrival.route["ticket"])))
    if any(not comment.public and reply.reference in comment.body for comment in conversation.comments):
        return  # an earlier attempt arrived
    if any(comment.public and conversation.by_staff(comment) for comment in conversation.comments):
        raise Withheld("Staff have answered this ticket in Zendesk.")
    api.update(conversation.ticket, _changes(conversation.ticket, reply))


def _changes(ticket: ZendeskTicket, reply: Reply) -> dict[str, object]:
    tags = ["copilot", f"copilot_{reply.intent}", *(["copilot_escalated"] if reply.approval_ids else [])]
    changes: dict[str, object] = {
        "comment": {"body": _note(reply), "public": False},
        # The list replaces Zendesk's. The update's stamp proves that no tag was added since we read it.
        "tags": list(dict.fromkeys([*ticket.tags, *tags])),
    }
    priority = _PRIORITIES[reply.priority]
    if _RANKS[priority] > _RANKS.get(ticket.priority or "", 0):
        changes["priority"] = priority
    return changes


def _note(reply: Reply) -> str:
    to = f" to {reply.customer_email}" if reply.customer_email else ""
    waiting = f" A reviewer has yet to settle {', '.join(reply.approval_ids)}." if reply.approval_ids else ""
    heading = "A reviewer's reply" if reply.reply_origin == "reviewer" else "Suggested reply"
    note = f"{heading}{to}, not sent.{waiting}\n\n{reply.reply}\n\nSupport Copilot {reply.reference}"
    # Zendesk would fill in {{placeholders}} and run {% tags %}.
    return _PLACEHOLDER_START.sub("{ ", note)
