"""Storing a file's orders over those of earlier imports, without losing what those said about money."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from sqlalchemy import Connection, select

from infra.contracts import Order
from infra.contracts.money import format_money, to_minor
from infra.store.tables import order_contacts, orders
from worker.billing.elsewhere import note_after_import
from worker.billing.stored import save_orders


def import_orders(
    connection: Connection, batch: Sequence[Order], *, lower_refunds: bool = False
) -> list[str]:
    """Save the orders. Returns a note for each thing that the operator would not expect."""
    by_id = {order.order_id: order for order in _stored(connection, batch)}
    by_name: dict[tuple[str, str], list[str]] = defaultdict(list)

    def remember(order: Order) -> None:
        by_id[order.order_id] = order
        for name in _names(order):
            by_name[order.customer_email, name].append(order.order_id)

    for stored in list(by_id.values()):
        remember(stored)
    notes: list[str] = []
    merged = []
    for order in batch:
        alike = (by_id[key] for name in _names(order) for key in by_name[order.customer_email, name])
        if old := by_id.get(order.order_id) or next((old for old in alike if _same(old, order)), None):
            order = _merge(old, order, lower_refunds, notes)
        remember(order)
        merged.append(order)
    save_orders(connection, merged)
    note_after_import(connection, merged)
    return notes


def _stored(connection: Connection, batch: Sequence[Order]) -> Iterator[Order]:
    emails = {order.customer_email for order in batch}
    theirs = select(order_contacts.c.order_id).where(order_contacts.c.email.in_(emails))
    for wanted in (theirs, [order.order_id for order in batch]):
        documents = connection.scalars(select(orders.c.document).where(orders.c.id.in_(wanted)))
        yield from map(Order.model_validate_json, documents)


def _plain(name: str) -> str:
    """An id without what exports and spreadsheets add or drop: `#`, leading zeros and case."""
    return name.lstrip("# 0").casefold()


def _names(order: Order) -> list[str]:
    return [_plain(name) for name in (order.order_id, order.invoice_number) if name]


def _same(old: Order, new: Order) -> bool:
    # Two payments that only share an invoice number stay two: one of them may be a double charge.
    return _plain(old.order_id) in _names(new) or _plain(new.order_id) in _names(old)


def _merge(old: Order, new: Order, lower_refunds: bool, notes: list[str]) -> Order:
    given, name = new.model_fields_set, old.order_id
    kept: dict[str, object] = {"order_id": name}
    if new.order_id != name:
        notes.append(f"{new.order_id} is the stored order {name}, and keeps that id.")
        kept["invoice_number"] = new.invoice_number or old.invoice_number
    if "disputed" not in given:
        kept["disputed"] = old.disputed
    if old.outstanding and "outstanding" not in given and new.total > old.total:
        owed = format_money(to_minor(old.outstanding, old.currency), old.currency)
        notes.append(f"{name} had {owed} unpaid. This file gives no balance, so its total counts as paid.")
    if new.refunded < old.refunded:
        before = format_money(to_minor(old.refunded, old.currency), old.currency)
        if new.currency != old.currency or (lower_refunds and "refunded" in given):
            notes.append(f"{name} had {before} refunded, and now has {new.currency} {new.refunded}.")
        elif old.refunded > new.total:
            kept |= {"refunded": new.total, "billing_refunds": ()}
            notes.append(f"{name} had {before} refunded, more than its new total. Nothing is left to refund.")
        else:
            kept |= {"refunded": old.refunded, "billing_refunds": old.billing_refunds}
            if "refunded" in given:
                notes.append(
                    f"{name} keeps {before} as refunded, though this file gives {new.refunded}. "
                    "If the file is right, import it with --lower-refunds."
                )
    return new.model_copy(update=kept)
