"""What `golden capture` needs to make a case of a backtest's row."""

from golden.backtest.report import Row
from golden.capture.leads import Lead
from infra.store.conversation import StoredDecision
from infra.store.reports import Correction
from worker.triage.deps import WorkerDeps


def lead_of(row: Row, decision: StoredDecision, given: Correction) -> Lead:
    """With nothing to correct, the case keeps the outcome as it is."""
    is_mistake = bool(given.should_say or given.never_say) or given.right_outcome not in (
        None,
        decision.outcome,
    )
    return Lead(
        id=row.id,
        ticket_id=decision.ticket_id,
        revision=1,
        person="backtest",
        broken_condition=f"From a backtest. The team wrote: {row.team_reply or 'nothing'}",
        correction=given if is_mistake else Correction(right_outcome=decision.outcome),
        is_mistake=is_mistake,
    )


def articles_near(row: Row, deps: WorkerDeps) -> dict[str, str]:
    """The articles that either reply used and those that vie with them, as Markdown by page."""
    library, policy = deps.library.as_of(row.asked_at), deps.policy.on(deps.store.now().date())
    hits = library.search(f"{row.subject}\n{row.body}", row.language, policy).hits
    found = {}
    for page in dict.fromkeys((*row.pages, *row.team_pages, *(hit.passages[0].page for hit in hits))):
        # The policy's clauses are there in every case, and a saved answer may quote a customer.
        if passages := [each for each in library.article(page, policy, row.language) if not each.clause]:
            sections = (f"## {p.heading}\n\n{p.text}" if p.heading else p.text for p in passages)
            found[page] = "\n\n".join((f"# {passages[0].title}", *sections))
    return found
