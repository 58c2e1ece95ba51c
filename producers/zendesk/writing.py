"""Writes a reply back, as a private note or a public comment, in one update with priority, team and tags."""

import re

from infra.store.deliveries import Reply
from producers.channels import LeftAsNote, Outgoing, Withheld
from producers.zendesk.api import ZendeskApi
from producers.zendesk.conversation import ZendeskTicket, with_reference

_PRIORITIES = {"P0": "urgent", "P1": "high", "P2": "normal"}
_RANKS = {"low": 1, "normal": 2, "high": 3, "urgent": 4}
_PLACEHOLDER_START = re.compile(r"\{(?=[{%])")
_NOT_THE_REQUESTER = LeftAsNote("Left as a note, since it does not answer the requester's public comment.")


def write_reply(api: ZendeskApi, outgoing: Outgoing) -> LeftAsNote | None:
    reply, route = outgoing.reply, outgoing.answers.arrival.route
    conversation = api.conversation(int(str(route["ticket"])))
    ticket = conversation.ticket
    if earlier := [comment for comment in conversation.comments if reply.reference in comment.body]:
        public = earlier[0].public  # an earlier attempt arrived
    elif reply.revision == 1 and conversation.staff_answered(reply.ticket_id.rpartition("-")[2]):
        raise Withheld("Staff have answered this message in Zendesk.")
    else:
        # Zendesk mails a public comment to the requester, who must not see anyone else's orders.
        to_requester = route.get("public") is True and route.get("author") == ticket.requester_id
        public = to_requester and not outgoing.private
        text = with_reference(reply.reply, reply.reference) if public else _note(reply)
        # Zendesk would fill in {{placeholders}} and run {% tags %}.
        comment = {"body": _PLACEHOLDER_START.sub("{ ", text), "public": public}
        api.update(ticket, {"comment": comment, **_fields(api, ticket, outgoing)})
    return None if public or outgoing.private else _NOT_THE_REQUESTER


def _fields(api: ZendeskApi, ticket: ZendeskTicket, outgoing: Outgoing) -> dict[str, object]:
    reply, decision = outgoing.reply, outgoing.decision
    fields: dict[str, object] = {}
    tags = ["copilot", f"copilot_{reply.intent}", *(["copilot_escalated"] if reply.approval_ids else [])]
    tags += filter(None, map(_as_tag, decision.tags))
    if decision.team:
        team = _as_tag(decision.team)
        tags.append(team_tag := f"copilot_team_{team}")
        # Only once, and never from under an agent: staff have the last word on who works the ticket.
        groups = api.groups() if team_tag not in ticket.tags and ticket.assignee_id is None else []
        if group := next((group for group in groups if _as_tag(group.name) == team), None):
            fields["group_id"] = group.id
    # The list replaces Zendesk's. The update's stamp proves that no tag was added since we read it.
    fields["tags"] = list(dict.fromkeys([*ticket.tags, *tags]))
    priority = _PRIORITIES[reply.priority]
    if _RANKS[priority] > _RANKS.get(ticket.priority or "", 0):
        fields["priority"] = priority
    return fields


def _as_tag(name: str) -> str:
    """Zendesk splits a tag at each space, and drops most punctuation."""
    return "_".join(re.findall(r"[\w/-]+", name.lower()))


def _note(reply: Reply) -> str:
    to = f" to {reply.customer_email}" if reply.customer_email else ""
    waiting = f" A reviewer has yet to settle {', '.join(reply.approval_ids)}." if reply.approval_ids else ""
    heading = "A reviewer's reply" if reply.reply_origin == "reviewer" else "Suggested reply"
    return f"{heading}{to}, not sent.{waiting}\n\n{reply.reply}\n\nSupport Copilot {reply.reference}"
