"""Roughly how many tokens a backtest will take, worked out without calling the model."""

import json
from collections.abc import Iterable

from golden.backtest.judging import INSTRUCTIONS
from infra.conversations.past import PastTicket
from worker.agent.models.prompt import system_prompt
from worker.agent.tool_schemas import TOOLS, SubmitDecision

_CHARACTERS_PER_TOKEN = 4
_CALLS = 3
# In characters: what the tools return, what the model writes in a call, and our reply.
_LOOKED_UP, _WRITTEN, _REPLY = 4000, 500, 800


def estimate_tokens(tickets: Iterable[PastTicket], prose: bool, guidance: str) -> int:
    """Each call repeats the prompt, the tools and the ticket, and then one call judges the reply."""
    tools = json.dumps(
        [SubmitDecision.model_json_schema(), *(each.model_json_schema() for each in TOOLS.values())]
    )
    each_call = len(system_prompt(prose, guidance)) + len(tools) + _WRITTEN
    fixed = _CALLS * each_call + (_CALLS - 1) * _LOOKED_UP + len(INSTRUCTIONS) + _REPLY + _WRITTEN
    characters = sum(
        fixed + (_CALLS + 1) * len(past.subject + past.said[0].text) + sum(len(r.text) for r in past.replies)
        for past in tickets
    )
    return characters // _CHARACTERS_PER_TOKEN
