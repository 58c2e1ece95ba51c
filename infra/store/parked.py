"""The forms in which input is parked, for the reviewer service and for the worker that reads it again."""

from datetime import timedelta
from urllib.parse import unquote_to_bytes

from infra.store.tables import parked

WAITING = parked.c.dismissed_at.is_(None)
DISMISSED_KEPT = timedelta(days=30)
RETRY_PARKED = "deliveries.retry_parked"
"""Subject: the row id of parked input."""


def is_mail(source: str) -> bool:
    return source == "mail hook" or source.startswith("IMAP ")


def original_bytes(source: str, raw: str) -> bytes:
    """Mail is parked percent-encoded."""
    return unquote_to_bytes(raw) if is_mail(source) else raw.encode()


def why_no_retry(source: str, raw: str) -> str | None:
    if is_mail(source):
        has_body = raw.replace("\r\n", "\n").partition("\n\n")[2].strip()
        return None if has_body else "only part of this mail was kept; read it in the mailbox"
    return None if source == "queue" else "only part of this input was kept; send it again from its source"
