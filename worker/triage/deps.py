"""What the worker is given. Production and the golden harness fill it differently."""

from dataclasses import dataclass

from infra.queues.consumer import Consumer
from infra.store import Store
from worker.agent.models.base import Model
from worker.billing.source import OrderSource
from worker.knowledge.library import Library
from worker.policy.live import LivePolicy
from worker.procedures.proposal import Calls
from worker.understanding.reader import Reader


@dataclass(frozen=True)
class WorkerDeps:
    store: Store
    consumer: Consumer
    policy: LivePolicy
    reader: Reader
    library: Library
    model: Model
    live_orders: OrderSource | None = None
    """None means that orders are in the store."""
    allow_prose: bool = False
    in_order: bool = False
    """Take tickets strictly as they came, instead of letting urgent ones pass a backlog."""
    daily_tokens: int | None = None
    """What an LLM may use in a day. Past it, the built-in model decides."""
    procedure_calls: Calls | None = None
    """Without them, a person gets whatever a procedure is proposed for."""
