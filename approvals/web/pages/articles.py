"""The help centre: what is imported, what a question finds, what is missing, and what reviewers taught it."""

from typing import Annotated

from fastapi import APIRouter, Depends, Form, Query, Request, Response

from approvals.inputs import BadInput, optional_text
from approvals.review import learning
from approvals.review.answer_check import LooksPersonal
from approvals.review.learning import Checked
from approvals.web.auth import Admin, SignedIn
from approvals.web.pages import After, NavEntry
from approvals.web.rendering import redirect, render
from approvals.web.site import TheStore, site_of
from infra.store import Store, article_stops, articles, review_examples, saved_answers
from infra.store.past_answers import IMPORTER

NAV = NavEntry("Articles", "/articles", 50)
router = APIRouter()

_GAP_DAYS = 30
_GAPS_SHOWN = 15
_PAGE = 100


def _typed(
    question: Annotated[str, Form()] = "",
    text: Annotated[str, Form()] = "",
    details_confirmed: Annotated[bool, Form()] = False,
) -> Checked:
    return Checked(question, text, details_confirmed)


Typed = Annotated[Checked, Depends(_typed)]


@router.get("/articles")
def overview(request: Request, store: TheStore, q: Annotated[str, Query(max_length=2000)] = "") -> Response:
    help_centre, question = site_of(request).help_centre, optional_text("question", q)
    with store.read() as connection:
        sources, waiting = articles.sources(connection), len(saved_answers.proposed(connection))
    gaps = help_centre.gaps(_GAP_DAYS) if help_centre and not question else []
    return render(
        request,
        "articles.html",
        sources=sources,
        waiting=waiting,
        question=question,
        found=help_centre.search(question) if help_centre and question else None,
        gaps=gaps[:_GAPS_SHOWN],
        more_gaps=len(gaps[_GAPS_SHOWN:]),
        gap_days=_GAP_DAYS,
    )


@router.get("/articles/imported")
def imported(request: Request, store: TheStore, after: After = 0) -> Response:
    with store.read() as connection:
        listed, stops = articles.listed(connection), article_stops.stops(connection)
    following = after + _PAGE if len(listed) > after + _PAGE else None
    rows = listed[after : after + _PAGE]
    return render(
        request, "articles_imported.html", rows=rows, total=len(listed), following=following, stops=stops
    )


@router.get("/articles/learned")
def learned(request: Request, store: TheStore, after: After = 0) -> Response:
    return _learned_page(request, store, after)


@router.post("/articles/proposals")
def propose(
    request: Request, store: TheStore, session: SignedIn, approval_id: Annotated[str, Form()]
) -> Response:
    said = learning.propose_answer(store, site_of(request).rules, approval_id, session.name)
    return redirect(request, "/articles/learned", said)


@router.post("/articles/proposals/{proposal_id}/accept")
def accept(request: Request, store: TheStore, session: Admin, proposal_id: str, checked: Typed) -> Response:
    try:
        learning.accept_answer(store, proposal_id, session.name, checked, "inbox")
    except BadInput as error:
        return _learned_page(request, store, 0, _refused(proposal_id, checked, error))
    return redirect(request, "/articles/learned", "The answer is now in use.")


@router.post("/articles/learned/{answer_id}/edit")
def edit(request: Request, store: TheStore, session: Admin, answer_id: str, checked: Typed) -> Response:
    try:
        learning.edit_answer(store, answer_id, session.name, checked, "inbox")
    except BadInput as error:
        return _learned_page(request, store, 0, _refused(answer_id, checked, error))
    return redirect(request, "/articles/learned", f"{answer_id} is reworded.")


@router.post("/articles/learned/{answer_id}/restore")
def restore(request: Request, store: TheStore, session: Admin, answer_id: str) -> Response:
    learning.restore_answer(store, answer_id, session.name, "inbox")
    return redirect(request, "/articles/learned", f"{answer_id} is in use again.")


@router.post("/articles/learned/{learned_id}/undo")
def undo(request: Request, store: TheStore, session: SignedIn, learned_id: str) -> Response:
    learning.undo(store, learned_id, session.name, "inbox")
    return redirect(request, "/articles/learned", f"{learned_id} is removed.")


def _refused(learned_id: str, checked: Checked, error: BadInput) -> dict[str, object]:
    details = error.found if isinstance(error, LooksPersonal) else []
    return {
        "id": learned_id,
        "question": checked.question,
        "text": checked.text,
        "error": error,
        "details": details,
    }


def _learned_page(
    request: Request, store: Store, after: int, typed: dict[str, object] | None = None
) -> Response:
    with store.read() as connection:
        proposals, answers = learning.waiting(connection), saved_answers.saved(connection)
        removed, examples = (
            saved_answers.saved(connection, removed=True),
            review_examples.examples(connection),
        )
        titles = {article.page: article.title for article in articles.listed(connection)}
    return render(
        request,
        "articles_learned.html",
        status_code=422 if typed else 200,
        proposals=proposals,
        answers=answers,
        removed=removed,
        examples=examples[after : after + _PAGE],
        following=after + _PAGE if len(examples) > after + _PAGE else None,
        titles=titles | {answer.page: answer.learned_id for answer in (*answers, *removed)},
        importer=IMPORTER,
        typed=typed,
    )
