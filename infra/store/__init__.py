"""The database, which is the only truth. Importing this package declares every table."""

from infra.store import (
    article_tables,
    conversation_tables,
    delivery_tables,
    outage_tables,
    outcome_tables,
    review_tables,
    tables,
    upkeep_tables,
)
from infra.store.engine import Clock, Store, StoreUnavailable, system_clock

__all__ = [
    "Clock",
    "Store",
    "StoreUnavailable",
    "article_tables",
    "conversation_tables",
    "delivery_tables",
    "outage_tables",
    "outcome_tables",
    "review_tables",
    "system_clock",
    "tables",
    "upkeep_tables",
]
