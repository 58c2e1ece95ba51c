"""Counts the calls to an LLM, and keeps to the daily token budget."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from infra.observability.spans import Attributes, span
from infra.queues.outbox import Job
from infra.settings import PREFIX
from infra.store import Store
from infra.store.usage import BUDGET_SPENT, Usage, add_attempt, usage_of_job, usage_today
from worker.agent.loop import LoopRun
from worker.agent.models.base import Brief, Conversation, Model, ModelError, ToolResult, Turn
from worker.agent.models.builtin import BuiltinModel
from worker.replies.judge import Judge, Judgement

log = logging.getLogger(__name__)


class Meter:
    """For one attempt at a job."""

    def __init__(self, model: Model, store: Store, job: Job) -> None:
        self.name = model.name
        self.judge: Judge | None = model.judge and partial(self._judge, model.judge)
        self._model = model
        self._is_free = isinstance(model, BuiltinModel)
        self._store = store
        self._job = job
        self._used = Usage()

    def is_past(self, daily_tokens: int | None) -> bool:
        """Ask once for each attempt, so that a ticket which has begun with the LLM finishes with it."""
        if daily_tokens is None or self._is_free:
            return False
        with self._store.read() as connection:
            spent = usage_today(connection, self._store.now()).tokens
        if spent >= daily_tokens:
            log.warning(
                "Today's tokens are spent, so the built-in model decides until midnight UTC. See %s.",
                f"{PREFIX}MODEL_DAILY_TOKENS",
                extra={"cause": BUDGET_SPENT, "tokens": spent},
            )
        return spent >= daily_tokens

    @contextmanager
    def counting(self, *, over_budget: bool) -> Iterator[Model]:
        """Gives the model to use. What it spent is stored on leaving, even if the attempt then fails."""
        try:
            yield BuiltinModel() if over_budget else self._model if self._is_free else self
        finally:
            if self._used.calls:
                with self._store.write() as connection:
                    add_attempt(connection, self._job, self._store.now(), self._used)

    def with_all_attempts(self, run: LoopRun) -> LoopRun:
        """The run, with the LLM's calls and tokens over every attempt at the job so far."""
        if self._is_free:
            return run
        usage = self._used
        if self._job.fence > 1:
            with self._store.read() as connection:
                usage = usage_of_job(connection, self._job.id)
        return replace(
            run, model_calls=usage.calls, input_tokens=usage.input_tokens, output_tokens=usage.output_tokens
        )

    def start(self, brief: Brief) -> Conversation:
        return _MeteredConversation(self._model.start(brief), self)

    def count(self, attributes: Attributes, input_tokens: int, output_tokens: int) -> None:
        attributes["gen_ai.operation.name"] = "chat"
        attributes["gen_ai.request.model"] = self.name
        attributes["gen_ai.usage.input_tokens"] = input_tokens
        attributes["gen_ai.usage.output_tokens"] = output_tokens
        used = self._used
        self._used = Usage(
            used.calls + 1, used.input_tokens + input_tokens, used.output_tokens + output_tokens
        )

    def _judge(self, judge: Judge, request: str) -> Judgement:
        with span("verifier call") as attributes:
            judgement = judge(request)
            if judgement.verdicts is None:
                attributes["error.type"] = "no_verdict"
            self.count(attributes, judgement.input_tokens, judgement.output_tokens)
        return judgement


class _MeteredConversation:
    def __init__(self, conversation: Conversation, meter: Meter) -> None:
        self._conversation = conversation
        self._meter = meter

    def respond(self, results: Sequence[ToolResult]) -> Turn:
        with span("model call") as attributes:
            try:
                turn = self._conversation.respond(results)
            except ModelError as error:
                attributes["error.type"] = error.failure_class
                self._meter.count(attributes, 0, 0)
                raise
            self._meter.count(attributes, turn.input_tokens, turn.output_tokens)
        return turn
