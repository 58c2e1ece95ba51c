"""Renders one conversation in the workspace. Every action on it comes back here when it is refused."""

from collections.abc import Mapping

from fastapi import Request, Response

from approvals import commands
from approvals.inputs import Conflict
from approvals.review import learning
from approvals.review.assignment import reviewer_names, with_higher_ceiling
from approvals.review.rerun import crash_record
from approvals.review.timeline import Conversation, load_conversation
from approvals.web.box import (
    TEXTS,
    VERDICTS,
    Box,
    Preview,
    asked_amount,
    confirmable,
    has_words,
    sides_of,
    whole_amount,
)
from approvals.web.failures import status_of
from approvals.web.pages.customer import customer_beside
from approvals.web.procedure_card import procedure_card
from approvals.web.rendering import render_part
from approvals.web.site import site_of
from approvals.web.workspace import Place, render_workspace
from infra.conversations.attachments import thread_attachments
from infra.knowledge import Excerpt
from infra.outages.store import unresolved_outage_of

_LONGEST_SEARCH = 500


def conversation_page(
    request: Request,
    place: Place,
    by: commands.Actor,
    conversation: Conversation,
    box: Box | None = None,
    *,
    named: str = "",
    refusal: Exception | None = None,
    orphans: Mapping[str, str] | None = None,
    unread: bool = False,
) -> Response:
    """`named` is the record in the address. `unread` says that a verdict has yet to be previewed."""
    box, details, site = box or Box.first(conversation), conversation.details, site_of(request)
    sides, thread = sides_of(conversation), conversation.thread
    previews = {side: Preview.of(by, details, box, side) for side in VERDICTS if details and side in sides}
    account, higher = request.state.session.account, []
    if details and any(preview.over_ceiling for preview in previews.values()):
        order = details.order(box.order_id)
        with site.store.read() as connection:
            higher = with_higher_ceiling(connection, account, order.currency if order else "")
    values = {
        "conversation": conversation,
        "box": box,
        "TEXTS": TEXTS,
        "sides": sides,
        "previews": previews,
        "asked": asked_amount(details) if details else "",
        "whole": whole_amount(details, box.order_id) if details else "",
        "has_words": has_words(box.reply, conversation.frame),
        "confirmable": confirmable(details) if details else {},
        "ceiling": account.ceiling_text,
        "higher": higher,
        "articles": articles_for(request, conversation, box.article_search),
        "searchable": site.help_centre is not None,
        "refusal": refusal,
        "changes": getattr(refusal, "changes", None),
        # A verdict's own mistake is told in the box, beside the field to mend.
        "mistyped": refusal is not None and not isinstance(refusal, Conflict) and box.do != "preview",
        "unread": unread,
        "posted": request.method == "POST" and box.seen != "",
    }
    status = status_of(refusal) if refusal else 200
    if box.live:
        return render_part(request, "inbox/typing.html", status_code=status, place=place, **values)
    with site.store.read() as connection:
        values |= {
            "attachments": thread_attachments(connection, thread.id),
            "colleagues": reviewer_names(connection),
            "outage": unresolved_outage_of(connection, thread.id),
            "crashed": crash_record(connection, thread.tickets[-1].id, thread.id),
        }
    last, help_centre = thread.tickets[-1], site.help_centre if details or conversation.draft else None
    message = details.message if details else f"{last.subject}\n{last.body}"
    question = details.question if details else message
    return render_workspace(
        request,
        place,
        "inbox/conversation.html",
        status_code=status,
        current=thread.id,
        named=named,
        orphans=orphans or {},
        customer=customer_beside(request, thread.id),
        staff_notes=help_centre.notes(message) if help_centre else [],
        answered_before=help_centre.answered_before(question) if help_centre else [],
        procedures=procedure_card(site.rules, details) if details else None,
        can_be_saved=learning.can_be_saved,
        **values,
    )


def refused_in(
    request: Request, place: Place, by: commands.Actor, thread_id: str, refusal: Exception, named: str = ""
) -> Response:
    conversation = load_conversation(by.store, by.rules, thread_id, named)
    return conversation_page(request, place, by, conversation, named=named, refusal=refusal)


def articles_for(request: Request, conversation: Conversation, search: str) -> list[Excerpt]:
    """What the search finds, or else what was suggested. Saved answers are among them."""
    help_centre, language = site_of(request).help_centre, conversation.language
    if help_centre is None:
        return []
    if search.strip():
        return list(help_centre.search(search[:_LONGEST_SEARCH], language).excerpts)
    if conversation.details:
        suggested = conversation.details.record.suggested
    else:
        suggested = conversation.thread.decisions[-1].suggested if conversation.draft else []
    return [found for ref in suggested if (found := help_centre.excerpt(ref, language))]
