"""The JSON API for what the Articles pages do. Every route needs the token."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request
from pydantic import BaseModel, ConfigDict

from approvals.inputs import person_name
from approvals.review import learning
from approvals.review.learning import Checked, Learned
from approvals.web.auth import require_token
from approvals.web.site import TheStore, help_centre_of, site_of
from infra.knowledge import Answers, Gap

router = APIRouter(prefix="/v1/articles", dependencies=[Depends(require_token)], tags=["articles"])


class Undoing(BaseModel):
    model_config = ConfigDict(extra="forbid")

    reviewer: str


class Proposing(Undoing):
    approval_id: str


class Accepting(Undoing):
    question: str | None = None
    text: str | None = None
    details_confirmed: bool = False

    @property
    def checked(self) -> Checked:
        return Checked(self.question, self.text, self.details_confirmed)


@router.get("/search")
def search(request: Request, q: Annotated[str, Query(min_length=1, max_length=2000)]) -> Answers:
    """What a question finds, and whether it would be answered without a person."""
    return help_centre_of(request).search(q)


@router.get("/gaps")
def gaps(request: Request, days: Annotated[int, Query(ge=1, le=3650)] = 30) -> list[Gap]:
    """The questions that no article answers, grouped by meaning, biggest group first."""
    return help_centre_of(request).gaps(days)


@router.get("/learned")
def learned(store: TheStore) -> list[Learned]:
    """Proposed answers, saved answers and examples."""
    return learning.all_learned(store)


@router.post("/proposals", status_code=204)
def propose(request: Request, store: TheStore, body: Proposing) -> None:
    """Propose the reviewer's reply on a settled handover as an answer."""
    learning.propose_answer(store, site_of(request).rules, body.approval_id, person_name(body.reviewer))


@router.post("/proposals/{proposal_id}/accept", status_code=204)
def accept(store: TheStore, proposal_id: str, body: Accepting) -> None:
    """Put a proposed answer to use, reworded if `question` or `text` is given.

    Refused while something in it looks personal, unless `details_confirmed` is true.
    """
    learning.accept_answer(store, proposal_id, person_name(body.reviewer), body.checked, "api")


@router.post("/learned/{answer_id}/edit", status_code=204)
def edit(store: TheStore, answer_id: str, body: Accepting) -> None:
    """Reword a saved answer, under the same check as accepting."""
    learning.edit_answer(store, answer_id, person_name(body.reviewer), body.checked, "api")


@router.post("/learned/{answer_id}/restore", status_code=204)
def restore(store: TheStore, answer_id: str, body: Undoing) -> None:
    """Put a removed answer back to use."""
    learning.restore_answer(store, answer_id, person_name(body.reviewer), "api")


@router.post("/learned/{learned_id}/undo", status_code=204)
def undo(store: TheStore, learned_id: str, body: Undoing) -> None:
    """Remove an example, a proposed answer or a saved answer."""
    learning.undo(store, learned_id, person_name(body.reviewer), "api")
