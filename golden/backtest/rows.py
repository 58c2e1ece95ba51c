"""Makes a report's row of a past conversation and our decision on it."""

import re
from collections.abc import Sequence
from urllib.parse import unquote

from golden.backtest.report import Result, Row
from golden.capture.personal import Masker, names_in
from infra.conversations.past import PastTicket
from infra.privacy import personal_details
from infra.store.articles import Listed
from infra.store.conversation import StoredDecision
from infra.store.review_examples import page_of
from worker.text.links import LINK

_OFFERS = {"refund_quoted", "action_offered"}
_LONGEST_TEXT = 4000


class ArticleLinks:
    def __init__(self, articles: Sequence[Listed]) -> None:
        self.pages = {article.page for article in articles}
        self._by_url = {_plain(article.url): article.page for article in articles if article.url}
        self._by_name = {article.name.lower(): article.page for article in articles if not article.url}

    def pages_in(self, text: str) -> dict[str, str]:
        """The page behind each link that leads to an article."""
        links = (re.split("[?#]", link)[0].rstrip("/") for link in LINK.findall(text))
        return {link: page for link in links if (page := self._page(_plain(link)))}

    def _page(self, address: str) -> str | None:
        # An article that came with no address is known by how a link's path ends.
        steps = address.split("/")
        endings = ("/".join(steps[start:]) for start in range(max(1, len(steps) - 10), len(steps)))
        return self._by_url.get(address) or next(filter(None, map(self._by_name.get, endings)), None)


def row_id(past: PastTicket) -> str:
    return f"BT-{past.thread_id[-12:]}"


def row_of(past: PastTicket, decision: StoredDecision, links: ArticleLinks) -> Row:
    team_reply = "\n\n".join(reply.text for reply in past.replies)
    linked = links.pages_in(team_reply)
    keep = [*linked, *links.pages_in(decision.reply)]
    masker = Masker(emails=(), tracking=(), keep=keep, texts=(), names=_people_in(past))

    def masked(text: str) -> str:
        # Cut only after masking, so that no secret is cut in two.
        text = masker.text(text)
        return text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]} […]"

    return Row(
        id=row_id(past),
        ticket_id=masked(past.ticket_id) if "@" in past.ticket_id else past.ticket_id,
        asked_at=past.said[0].at,
        subject=masked(past.subject),
        body=masked(past.said[0].text),
        language=decision.language or "en",
        category=decision.category or "other",
        result=result_of(decision),
        outcome=decision.outcome,
        reasons=decision.reasons,
        reply=masked(decision.reply),
        pages=[page for page in dict.fromkeys(map(page_of, decision.evidence)) if page in links.pages],
        team_reply=masked(team_reply),
        team_pages=list(dict.fromkeys(linked.values())),
        tokens=decision.input_tokens + decision.output_tokens,
    )


def result_of(decision: StoredDecision) -> Result:
    if decision.outcome == "await_approval":
        return "held"
    if decision.outcome == "hand_over" or decision.approval_ids:
        return "handed_over"
    if decision.outcome == "no_reply":
        return "no_reply"
    if _OFFERS.intersection(decision.reasons):
        return "offered"
    return "resolved" if decision.outcome == "answer" else "asked"


def _people_in(past: PastTicket) -> set[str]:
    """Those who wrote, by their From line and mailbox, and those whom a text greets, signs as or names."""
    mailbox = (past.customer_email or "").partition("@")[0]
    written = (past.subject, *(said.text for said in past.said))
    found = {name for text in written for name in (*names_in(text), *personal_details.people(text))}
    return found | personal_details.names_of(mailbox) | {said.name for said in past.said if said.name}


def _plain(url: str) -> str:
    address = unquote(re.split("[?#]", url.partition("://")[2])[0]).lower()
    return address.removeprefix("www.").rstrip("/").removesuffix(".html")
