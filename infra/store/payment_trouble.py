"""Why promised refunds are not being paid."""

from sqlalchemy import Connection, func, select

from infra.store import Store
from infra.store.state import get_state, set_state
from infra.store.tables import refunds

_KEY = "billing_outage"
_STUCK = select(func.count()).where(refunds.c.state == "requested", refunds.c.payment_problem.is_not(None))


def report_outage(store: Store, problem: str | None) -> None:
    """None says that billing answers again."""
    with store.read() as connection:
        if (get_state(connection, _KEY) or None) == problem:
            return
    with store.write() as connection:
        set_state(connection, _KEY, problem or False)


def payment_trouble(connection: Connection) -> str:
    """Sentences for a reviewer. Empty if all is well."""
    stuck = connection.scalar(_STUCK)
    by_hand = f"{stuck} refund{'s' if stuck != 1 else ''} could not be paid through Stripe." if stuck else ""
    return f"{by_hand} {get_state(connection, _KEY) or ''}".strip()
