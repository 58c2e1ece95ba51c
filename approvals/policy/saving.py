"""Saves a change to the policy folder, together with its entry in the audit log."""

from collections.abc import Iterator
from contextlib import ExitStack
from difflib import unified_diff

from approvals.inputs import Conflict
from approvals.reporting.audit import Via, log_entry
from infra.policy.editor import Folder, PolicyEditor
from infra.policy.files import Changes
from infra.store import Store


class PolicyChanged(Conflict):
    def __init__(self) -> None:
        super().__init__("someone changed this part of the policy after you opened it, so nothing was saved")


def save(
    store: Store, editor: PolicyEditor, seen: Folder, changes: Changes, what: str, actor: str, via: Via
) -> None:
    """Raises PolicyInvalid, PolicyChanged, or Refused if the disk takes nothing."""
    # The files are taken back if the entry's commit fails.
    with ExitStack() as files, store.write() as connection:
        store.lock(connection, "policy")
        folder = editor.read()
        if any(folder.texts.get(name) != seen.texts.get(name) for name in changes):
            raise PolicyChanged
        editor.check(folder, changes)
        entry = {"at": store.now(), "actor": actor, "via": via, "action": "changed", "subject": "policy"}
        details = {"note": what, "reply": "\n".join(differences(folder, changes))}
        log_entry(connection, entry | {"kind": "policy"}, details)
        files.enter_context(editor.writing(folder, changes))


def differences(folder: Folder, changes: Changes) -> Iterator[str]:
    """Each file's name, and then the lines that go (-), come (+) and stand beside them."""
    for name, text in changes.items():
        yield name
        lines = unified_diff(folder.texts.get(name, "").splitlines(), (text or "").splitlines(), n=1)
        yield from (line for line in list(lines)[2:] if not line.startswith("@@"))
