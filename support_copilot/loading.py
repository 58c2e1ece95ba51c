"""Brings files into a store. A bad row is reported, and the good rows still go in."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import insert, inspect, make_url, select
from sqlalchemy.exc import OperationalError

from infra.arrival import Arrival
from infra.contracts import Order, Ticket
from infra.settings import Settings
from infra.store import Store, article_tables, tables
from infra.tabular.rows import BadRow, UnreadableFile
from infra.wording import counted
from producers.intake.accepting import TicketConflict, digest, first_sight, park, submit
from producers.intake.files import TicketRow, read_tickets

if TYPE_CHECKING:
    from support_copilot.runtime import Runtime
    from worker.knowledge.importing import Imported
    from worker.knowledge.sources.source import Fetched, Progress

_BATCH = 200
_MOST_NAMED = 8
_FROM_FILE = Arrival(from_file=True)
_MAIL_SUFFIXES = (".eml", ".mbox", ".mbx", ".msg")


@dataclass
class Loaded:
    """What came in, and whom to tell on the way: a terminal or a page."""

    say: Callable[[object], None]
    progress: "Progress"
    folder: str = ""
    """Where uploads are, which is no part of their names."""
    tickets: dict[str, Ticket] = field(default_factory=dict)
    """The new ones, in file order."""
    repeats: int = 0
    orders: int = 0
    past_tickets: int = 0
    problems: int = 0

    @property
    def tickets_line(self) -> str:
        return f"Stored {counted(len(self.tickets), 'ticket')}; {self.repeats:,} already there."

    def report(self, problem: object) -> None:
        self.problems += 1
        self.say(problem)


def copy_imported(scratch: Store, loaded: Loaded, *, articles: bool = True, orders: bool = True) -> None:
    """Give a throw-away store what the user has imported, and all that was learned. Theirs is only read."""
    url = make_url(Settings.load().store_url)
    if url.get_backend_name() == "sqlite" and not Path(url.database or "").is_file():
        return
    wanted = [article_tables.lessons, article_tables.saved_answers]
    wanted += [article_tables.articles, article_tables.article_stops] * articles
    wanted += [tables.orders, tables.order_contacts] * orders
    store = Store(url.render_as_string(hide_password=False))
    try:
        with store.read() as own, scratch.write() as copy:
            for table in filter(lambda table: inspect(own).has_table(table.name), wanted):
                # It may be from an earlier release, and a trial does not upgrade it.
                names = {column["name"] for column in inspect(own).get_columns(table.name)}
                query = select(*(column for column in table.c if column.name in names))
                for rows in own.execute(query).mappings().partitions(500):
                    copy.execute(insert(table), [dict(row) for row in rows])
    except OperationalError:
        loaded.say("warning: the database cannot be reached, so what was imported is not used")
    finally:
        store.close()


def load_fetched(
    runtime: "Runtime",
    fetched: "Fetched",
    loaded: Loaded,
    internal: bool = False,
    ignored: Sequence[str] = (),
) -> "Imported":
    from worker.knowledge.importing import import_articles

    imported = import_articles(
        runtime.store, runtime.library.encoder, fetched, loaded.progress, internal=internal, ignored=ignored
    )
    for cause in imported.skipped:
        loaded.say(f"warning: skipped {cause}")
    for page, flaws in imported.flaws.items():
        loaded.say(f"warning: {page}: {'; '.join(flaws)}")
    if imported.flaws and not internal:
        loaded.say(
            "Those passages cannot be shown as your site shows them, so they are suggested and never sent."
        )
    return imported


def imported_lines(done: "Imported", noun: str = "article") -> Iterator[str]:
    yield (
        f"{counted(done.added + done.updated + done.unchanged, noun)}: {done.added:,} new, "
        f"{done.updated:,} updated, {done.unchanged:,} unchanged; {done.removed:,} removed."
    )
    for why in dict.fromkeys(done.not_public.values()):
        names = [name for name, its in done.not_public.items() if its == why]
        more = f" and {len(names) - _MOST_NAMED:,} more" * (len(names) > _MOST_NAMED)
        yield f"Left out, {why}: {', '.join(names[:_MOST_NAMED])}{more}"
    if done.moved:
        yield f"{done.moved:,} of them came from another source before, and now belong to this one."


def load_tickets(store: Store, paths: Sequence[Path], loaded: Loaded, day_first: bool | None = None) -> None:
    with loaded.progress("Storing", None) as advance:
        for path in paths:
            if mailbox := mail_file(path):
                _load_mail(store, mailbox, loaded, advance)
                continue
            for row in _ticket_rows(path, loaded, day_first):
                _store_row(store, row, loaded)
                advance()


def mail_file(path: Path) -> Path | None:
    """None unless its name says that it holds mail."""
    if path.suffix.lower() not in _MAIL_SUFFIXES and path.name.lower() != "mbox":
        return None
    # Apple Mail exports a folder.
    return path / "mbox" if path.is_dir() else path


def load_orders(
    store: Store, path: Path, loaded: Loaded, day_first: bool | None = None, *, lower_refunds: bool = False
) -> None:
    """Raises UnreadableFile, and then nothing has been imported."""
    from worker.billing.files import SkippedRow, read_orders
    from worker.billing.importing import import_orders

    orders: list[Order] = []
    skipped: Counter[str] = Counter()
    with loaded.progress("Reading orders", None) as advance:
        for row in read_orders(path, day_first=day_first):
            if isinstance(row, SkippedRow):
                skipped[row.cause] += 1
            elif isinstance(row, BadRow):
                loaded.report(row)
            else:
                orders.append(row)
            advance()
    for start in range(0, len(orders), _BATCH):
        with store.write() as connection:
            notes = import_orders(connection, orders[start : start + _BATCH], lower_refunds=lower_refunds)
        for note in notes:
            loaded.say(note)
    for lack, count in skipped.items():
        loaded.say(f"Skipped {counted(count, 'row')} with {lack}.")
    loaded.orders += len(orders)


def _load_mail(store: Store, path: Path, loaded: Loaded, advance: Callable[[], None]) -> None:
    from producers.mail.importing import MailImporter
    from producers.mail.mailbox_files import read_mail_file
    from producers.mail.settings import MailSettings

    settings = MailSettings.load()
    importer = MailImporter.configured(store, settings, settings.mail_authserv_ids)
    try:
        for line, raw in read_mail_file(path):
            imported = importer.take(raw, f"{path}:{line}".removeprefix(loaded.folder))
            if imported.ticket:
                loaded.tickets[imported.ticket.ticket_id] = imported.ticket
            elif imported.problem:
                loaded.report(BadRow(str(path), line, imported.problem))
            else:
                loaded.repeats += 1
            advance()
    except UnreadableFile as error:
        loaded.report(error)


def _ticket_rows(path: Path, loaded: Loaded, day_first: bool | None) -> Iterator[TicketRow | BadRow]:
    try:
        yield from read_tickets(path, day_first=day_first)
    except UnreadableFile as error:
        loaded.report(error)


def _store_row(store: Store, row: TicketRow | BadRow, loaded: Loaded) -> None:
    if isinstance(row, TicketRow):
        try:
            receipt = submit(store, row.ticket, _FROM_FILE)
        except TicketConflict as conflict:
            row = BadRow(row.file, row.line, str(conflict), row.ticket.model_dump_json(exclude_unset=True))
        else:
            loaded.repeats += receipt.repeat
            if not receipt.repeat:
                loaded.tickets[receipt.ticket_id] = row.ticket
            return
    loaded.report(row)
    with store.write() as connection:
        if first_sight(connection, digest("file", row.line, row.raw, row.cause)):
            source = f"{row.file.removeprefix(loaded.folder)}:{row.line}"
            park(connection, source, row.raw, row.cause, store.now())
