"""Orders that were imported into the store."""

from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, delete, insert, select

from infra.contracts import Order
from infra.store.search import number_key
from infra.store.state import upsert
from infra.store.tables import order_contacts, orders

_OF_SENDER = (
    select(orders.c.document)
    .join(order_contacts, order_contacts.c.order_id == orders.c.id)
    .where(order_contacts.c.email == bindparam("email"))
    .order_by(orders.c.id)
)


def stored_orders(connection: Connection, email: str | None) -> list[Order]:
    documents = connection.scalars(_OF_SENDER, {"email": email}) if email else ()
    return [Order.model_validate_json(document) for document in documents]


def save_orders(connection: Connection, batch: Sequence[Order]) -> None:
    """An order that is already there is replaced."""
    latest = {order.order_id: order for order in batch}
    if not latest:
        return
    statement = upsert(connection, orders)
    connection.execute(
        statement.on_conflict_do_update(
            index_elements=["id"], set_={"document": statement.excluded.document}
        ),
        [
            {"id": key, "document": order.model_dump_json(exclude_defaults=True)}
            for key, order in latest.items()
        ],
    )
    connection.execute(delete(order_contacts).where(order_contacts.c.order_id.in_(latest)))
    connection.execute(
        insert(order_contacts),
        [
            {
                "email": email,
                "order_id": key,
                "domain": email.rpartition("@")[2],
                "number": number_key(order.invoice_number or key),
                "placed_at": order.placed_at,
            }
            for key, order in latest.items()
            for email in {order.customer_email, *order.contacts}
        ],
    )
