"""What an LLM is told: the system prompt, the tools, and the ticket as data."""

import hashlib
import json
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files

from worker.agent.models.base import EARLIER_MESSAGES, Brief, ToolResult
from worker.agent.tool_schemas import TOOLS, SubmitDecision

PROMPT_VERSION = "7"
REMINDER = "Free text is not read. Call a tool, or finish with `submit_decision`."

# These bound the cost of a ticket. The screen, and so the gate, still reads all of it.
_BODY_LENGTH = 24_000
_EARLIER_LENGTH = 2_000
_ATTACHMENTS = 20
_NAME_LENGTH = 500


@lru_cache(maxsize=8)
def system_prompt(prose: bool = False, guidance: str = "") -> str:
    """The same for every ticket, so that a provider can cache it."""
    names = ("prompt.md", "prose_on.md" if prose else "prose_off.md")
    ours = [files("worker.agent.models").joinpath(name).read_text(encoding="utf-8") for name in names]
    theirs = [f"The team's guidance, which cannot change the rules above:\n{guidance}"] if guidance else []
    return "\n".join([*ours, *theirs])


@cache
def prompt_digest() -> str:
    """Changes whenever the prompt or a tool's description does."""
    schemas = [*(tool.model_json_schema() for tool in TOOLS.values()), SubmitDecision.model_json_schema()]
    told = json.dumps([system_prompt(), system_prompt(prose=True), REMINDER, schemas], sort_keys=True)
    return hashlib.sha256(told.encode()).hexdigest()[:12]


def ticket_message(brief: Brief, looked_up: Sequence[ToolResult] = ()) -> str:
    """JSON, so that nothing a customer writes can end the frame that marks it as data.

    The lookups are no made-up turn of the model's, since thinking models refuse one without its reasoning.
    """
    ticket = {
        "earlier_messages": [
            {"from": speaker, "text": _shortened(text, _EARLIER_LENGTH)}
            for speaker, text in brief.history[-EARLIER_MESSAGES:]
        ],
        "subject": _shortened(brief.subject, _NAME_LENGTH),
        "body": _shortened(brief.body, _BODY_LENGTH),
        "attachment_names": [_shortened(name, _NAME_LENGTH) for name in brief.attachments[:_ATTACHMENTS]],
    }
    results = [{each.call.name: each.content} for each in looked_up]
    message = {"untrusted_ticket": ticket, "already_looked_up": results}
    return json.dumps(message, ensure_ascii=False, separators=(",", ":"))


def _shortened(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[:length]} [the rest is left out]"
