"""The policy folder behind the settings pages and `init`."""

import threading
import time
from contextlib import AbstractContextManager, suppress
from datetime import timedelta
from typing import TYPE_CHECKING

from sqlalchemy import select

from infra.auto_send import covers, read_pairs
from infra.observability.workers_policy import workers_policies
from infra.policy.editor import Effects, Flip, Folder
from infra.policy.files import GUIDANCE_FILE, Changes
from infra.policy.mistakes import PolicyInvalid
from infra.store.conversation import StoredDecision
from infra.store.tables import decisions, tickets
from worker.policy.changing import changed, check_change, read_folder, writing
from worker.policy.folder import PolicyFolder
from worker.policy.model import Policy

if TYPE_CHECKING:
    from support_copilot.runtime import Runtime

_PREVIEW_DAYS, _PREVIEW_TICKETS, _PREVIEW_SECONDS = 30, 100, 5
_AT_A_TIME = 10


class FolderEditor:
    def __init__(self, runtime: "Runtime") -> None:
        self._runtime, self._store = runtime, runtime.store
        self._path = runtime.settings.policy_folder.absolute()
        self._previewing = threading.Lock()

    def read(self) -> Folder:
        return read_folder(self._path, self._store.now().date())

    def check(self, folder: Folder, changes: Changes) -> None:
        today, in_force = self._store.now().date(), None
        if folder.mistakes:
            with suppress(PolicyInvalid):  # `init` may be mending a folder that no process has loaded
                in_force = self._runtime.policy.on(today)
        check_change(folder, changes, in_force.procedures if in_force else {}, today)

    def writing(self, folder: Folder, changes: Changes) -> AbstractContextManager[None]:
        return writing(self._path, changes if folder.is_own else changed(folder.texts, changes))

    def preview(self, folder: Folder, changes: Changes) -> Effects | None:
        now = self._store.now()
        try:
            draft = PolicyFolder(changed(folder.texts, changes)).on(now.date())
        except PolicyInvalid:
            return None
        self._runtime.policy.refresh()
        current = self._runtime.policy.on(now.date())
        recent = (decisions.c.revision == 1, decisions.c.decided_at >= now - timedelta(days=_PREVIEW_DAYS))
        # Refunds are few, and the only tickets that a new limit or window can touch.
        first = [(decisions.c.intent == "refund").desc()] if draft.rules != current.rules else []
        ordered = select(decisions).where(*recent).order_by(*first, decisions.c.decided_at.desc())
        with self._store.read() as connection:
            decided = [
                StoredDecision(**row)
                for row in connection.execute(ordered.limit(_PREVIEW_TICKETS)).mappings()
            ]
            held = next((each.auto_send for each in workers_policies(connection, now) if each.auto_send), ())
        if decided and draft.digest != current.digest and changes.keys() != {GUIDANCE_FILE}:
            return self._replayed(decided, current, draft)
        if draft.auto_send in (None, current.auto_send):
            return Effects(len(decided))
        entries = (",".join(held) if current.auto_send is None else current.auto_send, draft.auto_send or "")
        before, after = (
            sum(covers(read_pairs(each), one) for one in decided if one.reply) for each in entries
        )
        return Effects(len(decided), unread=(before, after))

    def _replayed(self, decided: list[StoredDecision], current: Policy, draft: Policy) -> Effects:
        """In the order given, for as long as a person will wait."""
        from golden.running.preview import preview

        reader, library, found = self._runtime.reader, self._runtime.library, []
        with self._previewing:
            until = time.monotonic() + _PREVIEW_SECONDS
            for start in range(0, len(decided), _AT_A_TIME):
                ids = [each.id for each in decided[start : start + _AT_A_TIME]]
                found.append(preview(self._store, ids, reader, library, current, draft, lambda: None))
                if time.monotonic() > until:
                    break
        flips = [flip for each in found for flip in each.flips[::-1]]
        flipped = select(tickets.c.id, tickets.c.subject).where(
            tickets.c.id.in_([f.ticket_id for f in flips])
        )
        with self._store.read() as connection:
            subjects = {row.id: row.subject for row in connection.execute(flipped)}
        return Effects(
            sum(each.replayed for each in found),
            [Flip(f.ticket_id, subjects.get(f.ticket_id, ""), f.before, f.after, f.money) for f in flips],
            sum(each.reworded for each in found),
            sum(each.held_before for each in found),
            sum(each.held_after for each in found),
            [(taken.ticket_id, taken.subject) for each in found for taken in each.taken[::-1]],
        )
