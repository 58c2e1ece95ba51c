"""Feature requests, grouped by meaning, with who asked."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import func, select

from approvals.wording import excerpt
from infra.knowledge import HelpCentre, Unanswered
from infra.outcomes.counting import count_outcomes
from infra.outcomes.figures import in_period
from infra.privacy.masking import mask_secrets
from infra.store import Store
from infra.store.outcome_tables import outcomes
from infra.store.tables import decisions, tickets

_MOST = 500


@dataclass(frozen=True)
class FeatureRequest:
    ticket_id: str
    customer_email: str | None
    asked_at: datetime
    text: str


@dataclass(frozen=True)
class Feature:
    customers: int
    requests: list[FeatureRequest]
    """The most typical comes first."""


def wanted_features(store: Store, help_centre: HelpCentre, days: int) -> list[Feature]:
    """From the period's latest requests. The one that most customers want comes first."""
    count_outcomes(store)
    first = (decisions.c.ticket_id == tickets.c.id) & (decisions.c.revision == 1)
    body = func.substr(tickets.c.body, 1, 4000).label("body")
    latest = (
        select(*tickets.c["id", "customer_email", "stored_at", "subject"], body, decisions.c.language)
        .join_from(outcomes, tickets, tickets.c.id == outcomes.c.feature_ticket_id)
        .join(decisions, first)
        .where(in_period(store.now(), days))
        .order_by(outcomes.c.started_at.desc())
    )
    with store.read() as connection:
        rows = connection.execute(latest.limit(_MOST)).all()
    requests, texts = {}, []
    for row in rows:
        text = excerpt(mask_secrets(" — ".join(filter(None, (row.subject, row.body)))), 400)
        requests[row.id] = FeatureRequest(row.id, row.customer_email, row.stored_at, text)
        texts.append(Unanswered(text, row.language or "en", row.id))
    alike = help_centre.grouped(texts) if texts else []
    groups = [[requests[each.ticket_id] for each in group.questions] for group in alike]
    features = [Feature(len({r.customer_email or r.ticket_id for r in group}), group) for group in groups]
    return sorted(features, key=lambda feature: -feature.customers)
