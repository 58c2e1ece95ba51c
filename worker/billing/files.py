"""Orders from our own CSV, xlsx and JSON, and from Shopify's and Stripe's exports."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from infra.contracts import Order
from infra.tabular.columns import Record, shown
from infra.tabular.records import read_records
from infra.tabular.rows import BadRow
from worker.billing import shopify, stripe_export
from worker.billing.fields import COLUMNS, OrderReader, Unowned


class SkippedRow(BadRow):
    """A sound row that no ticket could be matched to, such as a sale at the till. It is only counted."""


def read_orders(path: Path, *, day_first: bool | None = None) -> Iterator[Order | BadRow]:
    """Each order once, in file order. Raises UnreadableFile, before the first, if none can be read."""
    entries = read_records(path, [COLUMNS, shopify.COLUMNS], wrapper="orders")
    tables: dict[str, list[Record]] = defaultdict(list)
    for entry in entries:
        if isinstance(entry, Record):
            tables[entry.file].append(entry)
    broken = [entry for entry in entries if isinstance(entry, BadRow)]
    results = {
        id(record): (record, result)
        for records in tables.values()
        for record, result in _convert(records, broken, day_first)
    }
    versions: dict[str, dict[Order, int]] = defaultdict(dict)
    for record, result in results.values():
        if isinstance(result, Order):
            versions[result.order_id].setdefault(result, record.line)

    with_addresses = {
        file
        for file, records in tables.items()
        if any(COLUMNS.field(name) == "customer_email" for record in records for name in record.values)
    }
    given: set[str] = set()
    for entry in entries:
        if isinstance(entry, BadRow):
            yield entry
            continue
        _, outcome = results.get(id(entry), (entry, None))
        if isinstance(outcome, Unowned):
            if entry.file in with_addresses:
                yield SkippedRow(entry.file, entry.line, str(outcome), entry.raw)
            else:
                yield BadRow(entry.file, entry.line, "customer_email: there is no such column", entry.raw)
        elif isinstance(outcome, ValueError):
            yield BadRow(entry.file, entry.line, str(outcome), entry.raw)
        elif outcome and len(versions[outcome.order_id]) > 1:
            # Neither is imported: nothing says which amount is right.
            other = next(line for order, line in versions[outcome.order_id].items() if order != outcome)
            cause = f"order {shown(outcome.order_id)} is also on line {other}, with other content; keep one"
            yield BadRow(entry.file, entry.line, cause, entry.raw)
        elif outcome and outcome.order_id not in given:
            given.add(outcome.order_id)
            yield outcome


def _convert(
    records: Sequence[Record], broken: Sequence[BadRow], day_first: bool | None
) -> Iterator[tuple[Record, Order | ValueError | None]]:
    """Each order's first record, with the order or the reason why there is none."""
    rows = [record.values for record in records]
    if shopify.is_export(records[0]):
        reader = OrderReader(rows, shopify.COLUMNS, day_first)
        damaged = shopify.names_in(broken)
        for group in shopify.group(records):
            yield group[0], _attempt(shopify.order, group, damaged, reader)
    elif stripe_export.is_export(records[0]):
        payments = [stripe_export.with_metadata(record) for record in records]
        reader = OrderReader([payment.values for payment in payments], stripe_export.COLUMNS, day_first)
        for record, payment in zip(records, payments, strict=True):
            yield record, _attempt(stripe_export.order, payment, reader)
    else:
        reader = OrderReader(rows, COLUMNS, day_first)
        for record in records:
            yield record, _attempt(reader.order, record.values)


def _attempt(convert: Callable[..., Order | None], *arguments: object) -> Order | ValueError | None:
    try:
        return convert(*arguments)
    except ValueError as error:
        return error.with_traceback(None)
