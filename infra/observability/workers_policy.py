"""The policy that each worker has, as it last recorded it. A page's own process may see another folder."""

from collections.abc import Callable
from datetime import datetime, timedelta

from pydantic import BaseModel
from sqlalchemy import Connection, delete, select

from infra.policy.mistakes import Mistake
from infra.store import Store
from infra.store.state import set_state
from infra.store.tables import state

_KEY = "workerpolicy"
_RECORDS = select(state.c.key, state.c.value).where(state.c.key.startswith(_KEY))
_HEARTBEAT, _GONE = timedelta(seconds=10), timedelta(seconds=30)


class WorkerPolicy(BaseModel, frozen=True):
    worker: str
    """Its machine and queues."""
    folder: str | None
    """None for the built-in policy."""
    digest: str
    """Of the files that it has, comments included."""
    version: str
    approval_limit: str
    window_days: int
    procedures: int
    auto_send: tuple[str, ...] | None
    """None for a worker that sends nothing."""
    mistakes: tuple[Mistake, ...]
    """What keeps a newer policy out."""

    @property
    def summary(self) -> str:
        name = f"{self.version} from {self.folder}" if self.folder else "the built-in policy"
        return f"{name}, with a limit of {self.approval_limit} and a {self.window_days}-day window"


class PolicyRecorder:
    """A worker's chore: records a change at once, and otherwise only that the worker is still there."""

    def __init__(self, store: Store, current: Callable[[], WorkerPolicy]) -> None:
        self._store, self._current = store, current
        self._last: tuple[WorkerPolicy, datetime] | None = None

    def record(self) -> None:
        policy, now = self._current(), self._store.now()
        if self._last and self._last[0] == policy and abs(now - self._last[1]) < _HEARTBEAT:
            return
        with self._store.write() as connection:
            gone = [row.key for row in connection.execute(_RECORDS) if not _is_fresh(row.value["at"], now)]
            if gone:
                connection.execute(delete(state).where(state.c.key.in_(gone)))
            value = {"at": now.isoformat(), "policy": policy.model_dump(mode="json")}
            set_state(connection, f"{_KEY}:{policy.worker}:{policy.folder}", value)
            if self._last and self._last[0].folder != policy.folder:
                earlier = f"{_KEY}:{policy.worker}:{self._last[0].folder}"
                connection.execute(delete(state).where(state.c.key == earlier))
        self._last = policy, now


def workers_policies(connection: Connection, now: datetime) -> list[WorkerPolicy]:
    """One for each running worker. Those alike in machine, queues and folder count as one."""
    rows = connection.execute(_RECORDS.order_by(state.c.key))
    return [WorkerPolicy(**row.value["policy"]) for row in rows if _is_fresh(row.value["at"], now)]


def policy_trouble(connection: Connection, now: datetime) -> str | None:
    """A sentence for a banner."""
    if any(each.mistakes for each in workers_policies(connection, now)):
        return "The latest change to the policy has a mistake, so the earlier policy is still in force."
    return None


def _is_fresh(stamp: str, now: datetime) -> bool:
    return abs(now - datetime.fromisoformat(stamp)) < _GONE
