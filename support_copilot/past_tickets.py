"""Brings the team's past tickets in, from a file or from Zendesk."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from pathlib import Path

from infra.conversations import past
from infra.errors import Invalid
from infra.privacy.retention import RetentionSettings
from infra.store import Store
from infra.tabular.rows import BadRow
from infra.wording import counted
from producers.history.importing import import_past
from producers.history.mailbox import read_past_mail
from producers.history.rows import PastRow, read_past_rows
from producers.history.zendesk import ZendeskHistory
from producers.mail.settings import MailSettings
from producers.zendesk.api import ZendeskApi
from producers.zendesk.settings import ZendeskSettings
from support_copilot.loading import Loaded, mail_file


def load_past(
    store: Store, file: Path | None, loaded: Loaded, team: Sequence[str] = (), day_first: bool | None = None
) -> list[str]:
    """With no file, from the connected Zendesk. Returns what to tell of it."""
    rows = _rows(store, file, loaded, team, day_first)

    def shown() -> Iterator[PastRow | BadRow]:
        with loaded.progress("Importing", None) as advance:
            for row in rows:
                yield row
                advance()

    days = RetentionSettings.load().retention_days
    done = import_past(store, shown(), loaded.report, store.now() - timedelta(days=days) if days else None)
    loaded.past_tickets += done["new"] + done["updated"] + done["unchanged"]
    lines = [
        f"{counted(loaded.past_tickets, 'past ticket')}: {done['new']:,} new, "
        f"{done['updated']:,} updated, {done['unchanged']:,} already there."
    ]
    if done["unanswered"]:
        lines.append(f"With no public reply to learn from: {done['unanswered']:,}.")
    if done["too_old"]:
        lines.append(f"Left out, as older than the retention period: {done['too_old']:,}.")
    if done["erased"]:
        lines.append(f"Left out, as their customer was erased: {done['erased']:,}.")
    return lines


def connected_zendesk(loaded: Loaded) -> ZendeskHistory:
    if zendesk := _zendesk(loaded):
        return zendesk
    raise Invalid("Zendesk is not connected; set SUPPORT_COPILOT_ZENDESK_URL, _CLIENT_ID and _CLIENT_SECRET")


def _rows(
    store: Store, file: Path | None, loaded: Loaded, team: Sequence[str], day_first: bool | None
) -> Iterator[PastRow | BadRow]:
    def is_stored(ticket_id: str) -> bool:
        with store.read() as connection:
            return past.is_stored(connection, ticket_id)

    if file is None:
        return connected_zendesk(loaded).solved(is_stored)
    if mailbox := mail_file(file):
        return read_past_mail(
            mailbox, [*team] or [*filter(None, [MailSettings.load().own_address])], loaded.say
        )
    zendesk = _zendesk(loaded)
    return read_past_rows(file, day_first=day_first, fetch=zendesk.ticket if zendesk else None)


def _zendesk(loaded: Loaded) -> ZendeskHistory | None:
    settings = ZendeskSettings.load()
    return ZendeskHistory(ZendeskApi(settings), loaded.say) if settings.zendesk_url else None
