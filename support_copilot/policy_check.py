"""What a worker records of its policy, and how `status --check` compares that with the folder."""

import socket
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import Literal

from infra.auto_send import entries_in
from infra.observability.workers_policy import WorkerPolicy
from infra.policy.mistakes import PolicyInvalid
from infra.queues.names import DELIVERIES
from support_copilot.runtime import Runtime
from worker.policy.folder import PolicyFolder, default_policy_path, digest_of


def policy_held(runtime: Runtime, queues: Sequence[str], auto_send: str) -> WorkerPolicy:
    """Picks up any edit first. `auto_send` is the environment's."""
    live = runtime.policy
    live.refresh()
    policy = live.on(runtime.store.now().date())
    entries = entries_in(auto_send if policy.auto_send is None else policy.auto_send)
    return WorkerPolicy(
        worker=f"{socket.gethostname()} ({', '.join(queues)})",
        folder=None if live.is_built_in else str(live.folder.root),
        digest=digest_of(live.folder.texts),
        version=policy.version,
        approval_limit=policy.rules.placeholders()["approval_limit"],
        window_days=policy.rules.window_days,
        procedures=len(policy.procedures),
        auto_send=tuple(entries) if DELIVERIES in queues else None,
        mistakes=live.mistakes,
    )


def check_policy(
    path: Path | None, held: Sequence[WorkerPolicy], today: date
) -> tuple[Literal["ok", "warning", "failed"], str]:
    kept = f" Workers have {held[0].summary}." if held else ""
    try:
        folder = PolicyFolder.load(path or default_policy_path())
        policy = folder.from_day(today)[today]
    except PolicyInvalid as error:
        first = str(error.mistakes[0]).rstrip(".")
        return "failed", f"{first}. `support-copilot policy check` lists every mistake.{kept}"
    for each in held:
        if each.mistakes:
            return "failed", f"The worker on {each.worker} keeps {each.summary}, for {each.mistakes[0]}"
        if each.digest != digest_of(folder.texts):
            return "failed", (
                f"The worker on {each.worker} has {each.summary}, which is not what {path or 'this process'} "
                "holds. An edit takes a few seconds. If this stays, give each process the same folder."
            )
    if path is None:
        return "warning", (
            "There is no policy folder, so the limit is USD 200 and the window 30 days. "
            "Set your own under Settings, or with `support-copilot init`."
        )
    found = kept.strip() or f"{policy.version} is valid, and no worker has it yet."
    if copied := sum(clause.from_sample for clause in policy.clauses):
        return (
            "warning",
            f"{found} Rewrite or delete the {copied} clauses in the sample company's words.",
        )
    return "ok", found
