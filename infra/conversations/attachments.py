"""The files that came with a customer's message. They are kept for reviewers, and nothing else reads them."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from sqlalchemy import Connection, insert, select

from infra.store.conversation_tables import attachments
from infra.store.tables import tickets

MOST_BYTES = 25 * 2**20
"""For all the files of one message."""

# A file's name and declared type are the sender's claims. Only these, which hold no code, are ever shown.
_RASTER_IMAGES = {
    "image/png": re.compile(rb"\x89PNG\r\n\x1a\n"),
    "image/jpeg": re.compile(rb"\xff\xd8\xff"),
    "image/gif": re.compile(rb"GIF8[79]a"),
    "image/webp": re.compile(rb"RIFF....WEBP", re.DOTALL),
}
_NOT_IN_A_NAME = re.compile(r'[/\\:*?"<>|]')
_LONGEST_NAME, _LONGEST_ENDING = 120, 20


@dataclass(frozen=True)
class AttachedFile:
    name: str
    content: bytes = field(repr=False)
    is_decoration: bool = False
    """A small picture set into the text, which is most often a logo."""


@dataclass(frozen=True)
class Attachment:
    name: str
    state: Literal["kept", "too_large", "in_zendesk", "not_kept"]
    id: int | None = None
    size: int | None = None
    image_type: str | None = None
    is_decoration: bool = False


def keep_files(connection: Connection, thread_id: str, ticket_id: str, files: Sequence[AttachedFile]) -> None:
    """A file that would pass the limit is only named."""
    room = MOST_BYTES
    for file in files:
        fits = len(file.content) <= room
        room -= len(file.content) if fits else 0
        kinds = (kind for kind, start in _RASTER_IMAGES.items() if start.match(file.content))
        row = {
            "thread_id": thread_id,
            "ticket_id": ticket_id,
            "name": _safe_name(file.name),
            "size": len(file.content),
            "image_type": next(kinds, None) if fits else None,
            "is_decoration": file.is_decoration,
            "content": file.content if fits else None,
        }
        connection.execute(insert(attachments), row)


def thread_attachments(connection: Connection, thread_id: str) -> dict[str, list[Attachment]]:
    """By ticket, without their content. Those that came by a way that keeps none are named too."""
    listed = select(
        *attachments.c["ticket_id", "name", "id", "size", "image_type", "is_decoration"],
        attachments.c.content.is_not(None),
    )
    found: dict[str, list[Attachment]] = defaultdict(list)
    for ticket_id, name, *facts, is_kept in connection.execute(
        listed.where(attachments.c.thread_id == thread_id).order_by(attachments.c.id)
    ):
        found[ticket_id].append(Attachment(name, "kept" if is_kept else "too_large", *facts))
    in_thread = select(*tickets.c["id", "arrival", "stored_at", "fingerprint"]).order_by(tickets.c.seq)
    originals: dict[tuple[object, ...], str] = {}
    for ticket_id, arrival, *identity in connection.execute(
        in_thread.where(tickets.c.thread_id == thread_id)
    ):
        # A ticket that was run again is a copy under another id.
        original = originals.setdefault((*identity, str(arrival)), ticket_id)
        if ticket_id not in found:
            in_zendesk = arrival.get("channel") == "zendesk"
            found[ticket_id] = found.get(original) or [
                Attachment(_safe_name(name), "in_zendesk" if in_zendesk else "not_kept")
                for name in arrival.get("attachments", ())
            ]
    return dict(found)


def _safe_name(name: str) -> str:
    """No folders, and no hidden character that could disguise its ending."""
    visible = _NOT_IN_A_NAME.sub("_", "".join(filter(str.isprintable, " ".join(name.split())))).strip(". ")
    if len(visible) > _LONGEST_NAME:
        visible = f"{visible[: _LONGEST_NAME - _LONGEST_ENDING - 1]}…{visible[-_LONGEST_ENDING:]}"
    return visible or "unnamed"
