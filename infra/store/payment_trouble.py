"""Why promised refunds are not being paid."""

from sqlalchemy import Connection, func, select

from infra.store import Store
from infra.store.state import get_state, set_state
from infra.store.tables import refunds

_KEY = "billing_outage"
_OWED = select(func.count()).where(refunds.c.state == "requested")
_COUNTS = {
    "could not be paid through Stripe": _OWED.where(refunds.c.payment_problem.is_not(None)),
    "may have been paid elsewhere, which a person must say": _OWED.where(refunds.c.elsewhere.is_not(None)),
}


def report_outage(store: Store, problem: str | None) -> None:
    """None says that billing answers again."""
    with store.read() as connection:
        if (get_state(connection, _KEY) or None) == problem:
            return
    with store.write() as connection:
        set_state(connection, _KEY, problem or False)


def payment_trouble(connection: Connection) -> str:
    """Sentences for a reviewer. Empty if all is well."""
    counts = {words: connection.scalar(query) for words, query in _COUNTS.items()}
    sentences = [f"{n} refund{'s' if n != 1 else ''} {words}." for words, n in counts.items() if n]
    return " ".join([*sentences, get_state(connection, _KEY) or ""]).strip()
