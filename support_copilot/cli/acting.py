"""Whoever runs a reviewer's command in a terminal."""

import getpass
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from support_copilot.cli.reviewers import refusals_explained
from support_copilot.cli.terminal import fail, open_runtime

if TYPE_CHECKING:
    from approvals.commands import Actor


@contextmanager
def acting(reviewer: str | None) -> Iterator["Actor"]:
    from approvals.commands import Actor
    from approvals.review.conflicts import FactsChanged

    with refusals_explained(), open_runtime() as runtime:
        try:
            yield Actor(runtime, actor_named(None) if reviewer is None else reviewer, "command")
        except FactsChanged as refusal:
            name, changes = refusal.approval_id, [f"  - {change}" for change in refusal.changes]
            advice = f"Read it with `support-copilot approvals show {name}`, then add its --seen."
            fail("\n".join([f"{name} has changed, so no verdict was recorded.", *changes, advice]))


def actor_named(reviewer: str | None) -> str:
    try:
        return (reviewer or "").strip() or getpass.getuser()
    except (OSError, KeyError):  # a container's user may have no name
        return "command line"
