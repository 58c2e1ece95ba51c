"""The one check that an answer passes before customers can get it, in the page, the command and the API."""

from collections.abc import Sequence

from sqlalchemy import Connection, Text, cast, select

from approvals.inputs import BadInput, optional_text
from infra.conversations.log import thread_messages
from infra.privacy.masking import mask_secrets
from infra.privacy.personal_details import names_of, personal_details, placeholders, told_to_several
from infra.store import past_answers, saved_answers
from infra.store.article_tables import articles
from infra.store.saved_answers import Proposed, Saved
from infra.store.tables import threads

_LONGEST_QUESTION = 2000


class LooksPersonal(BadInput):
    def __init__(self, details: Sequence[str]) -> None:
        remedy = "Take them out, or confirm that any customer may see them"
        super().__init__(f"these look personal: {', '.join(details)}. {remedy}")
        self.found = details


def checked_wording(
    connection: Connection, before: Proposed | Saved, question: str | None, text: str | None
) -> tuple[str, str]:
    """None keeps what was there. Raises BadInput for what no confirmation can make right."""
    question = optional_text("question", before.question if question is None else question)
    text = optional_text("answer", before.text if text is None else text)
    if not (question and text):
        raise BadInput("a saved answer needs both a question and a text")
    if len(question) > _LONGEST_QUESTION:
        raise BadInput(f"the question is longer than {_LONGEST_QUESTION:,} characters")
    if unfilled := placeholders(text):
        raise BadInput(f"nothing would fill in {', '.join(unfilled)}; reword the answer without it")
    if mask_secrets(text) != text:
        raise BadInput("the answer holds a password, a key or a card number; take it out")
    if (twin := saved_answers.twin_of(connection, text)) and twin.learned_id != before.learned_id:
        raise BadInput(f"{twin.learned_id} says this already")
    return question, text


def details_in(connection: Connection, origin: Proposed | Saved, question: str, text: str) -> list[str]:
    """What looks personal in a wording of `origin`."""
    if isinstance(origin, Saved):
        names = names_of(origin.customer_email)
        general = set(personal_details(f"{origin.question}\n{origin.text}", names))
    else:
        names = _people_in(connection, {origin.thread_id, *origin.sources})
        replies = past_answers.load(connection, origin.sources)
        general = told_to_several((each.customer, each.reply) for each in replies)
    found = personal_details(f"{question}\n{text}", names, general)
    return [each for each in found if not _is_published(connection, each)]


def _people_in(connection: Connection, thread_ids: set[str]) -> set[str]:
    names: set[str] = set()
    for thread_id, email in connection.execute(
        select(*threads.c["id", "customer_email"]).where(threads.c.id.in_(thread_ids))
    ).all():
        names |= names_of(email, *(each.name for each in thread_messages(connection, thread_id)))
    return names


def _is_published(connection: Connection, detail: str) -> bool:
    """The team's own address or phone. A name or a sum in an article may be there by chance."""
    if "@" not in detail and "://" not in detail and sum(map(str.isdigit, detail)) < 7:
        return False
    has_it = cast(articles.c.sections, Text).contains(detail, autoescape=True) | (articles.c.url == detail)
    return connection.scalar(select(articles.c.page).where(has_it).limit(1)) is not None
