"""What a thread remembers after a ticket. What it was offered is in the log instead."""

import hashlib
from collections.abc import Sequence

from worker.gate.findings import (
    Finding,
    OpenRequest,
    Say,
    Withdrawal,
    all_of,
)
from worker.gate.input import GateInput
from worker.knowledge.passages import Passage
from worker.policy.model import Clause
from worker.replies.parts import Template, sources_of, unwrapped
from worker.understanding.context import ThreadContext


def remembered(
    given: GateInput, findings: Sequence[Finding], said: list[Say], *, held: bool
) -> ThreadContext:
    context, language = given.context, given.facts.language
    request = next((found.request for found in reversed(all_of(OpenRequest, findings))), context.request)
    waiting_for = next((say.waiting_for for say in (said or all_of(Say, findings)) if say.waiting_for), None)
    return context.but(
        language=context.language if language == "unknown" else language,
        request=None if all_of(Withdrawal, findings) else request,
        request_words=context.request_words if request is context.request else None,
        # The order that a held request lacks may still come. Nobody has asked for proof, or a question.
        waiting_for=None if not said and waiting_for in ("proof", "question", "refusal") else waiting_for,
        last_reply=None if held else gist(given, said),
    )


def gist(given: GateInput, says: Sequence[Say]) -> str:
    """A digest of what is said, so rewording hides no repeat. The same article for a new question is none."""
    parts = unwrapped(part for say in says for part in say.parts)
    refs = {s.ref for part in parts for s in sources_of(part) if isinstance(s, Clause | Passage)}
    if given.facts.questions_digest and any(say.reason == "policy_answer" for say in says):
        refs.add(given.facts.questions_digest)
    gists = sorted(refs | {f"{part.name} {part.values}" for part in parts if isinstance(part, Template)})
    return hashlib.sha256("\n".join(gists).encode()).hexdigest()[:16]
