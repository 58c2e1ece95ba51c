"""The faults. Each starts with every worker thread inside a model call, and returns once it is over.

Each waits for proof that it has struck, and returns the exit statuses that it should have caused.
"""

import signal
import time
from collections.abc import Callable
from dataclasses import dataclass

from tests.chaos.deployment import HEALTHY, LEASE_SECONDS, MODEL_TIMEOUT_SECONDS
from tests.chaos.sabotage import POISON, set_trap, sprung_by
from tests.support.fake_llm import Reply, slow
from tests.support.fake_stripe import StripeRefuses
from tests.support.servers import wait_until

KILLED = -signal.SIGKILL
_OUTAGE_SECONDS = 4
_TICKET = "INSERT INTO tickets"
_DECISION = "INSERT INTO decisions"
_REFUND = r"INSERT INTO events.*'refund\.requested'"
_PAYMENT = r"UPDATE refunds.*re_\d"
_ACTION_STARTS = r"UPDATE actions.*'running'"
_ACTION_DONE = r"INSERT INTO events.*'action\.done'"
_VERDICT = "UPDATE approvals SET status"


@dataclass(frozen=True)
class Fault:
    name: str
    strike: Callable
    needs_servers: bool = False


def _kill_worker(run):
    run.deployment.workers[0].process.kill()
    run.release()
    return [KILLED]


def _spring(run, statement, when, number):
    set_trap(run.deployment.folder, statement, when, number)
    run.release()
    pid = wait_until(lambda: sprung_by(run.deployment.folder), f"a transaction with {statement}")
    return next((s.process for s in run.deployment.services if s.process.pid == pid), None)


def _kill_at(when, statement):
    def strike(run):
        _spring(run, statement, when, signal.SIGKILL)
        return [KILLED]

    return strike


def _freeze_worker(run):
    deployment = run.deployment
    frozen = deployment.workers[0].process
    frozen.send_signal(signal.SIGSTOP)
    running = dict(deployment.rows("SELECT id, fence FROM jobs WHERE crashes > 0 AND queue = 'tickets'"))
    run.release()
    time.sleep(LEASE_SECONDS + 1)
    if len(deployment.workers) > 1:
        # It wakes to find that the other worker has done its jobs.
        wait_until(
            lambda: not any(id_ in running for (id_,) in deployment.rows("SELECT id FROM jobs")), "takeover"
        )
    frozen.send_signal(signal.SIGCONT)
    return []


def _freeze_in_commit(run):
    frozen = _spring(run, _DECISION, "before", signal.SIGSTOP)
    time.sleep(LEASE_SECONDS + 1)
    if run.deployment.postgres:
        holding = (
            "pg_stat_activity WHERE state = 'idle in transaction' AND state_change < now() - interval '4s'"
        )
        assert run.deployment.count(holding), "the frozen worker holds no transaction"
        wait_until(lambda: not run.deployment.count(holding), "PostgreSQL to end the frozen transaction")
    frozen.send_signal(signal.SIGCONT)
    return []


def _terminate_all(run):
    for service in run.deployment.services:
        service.process.terminate()
    run.release()
    return [0] * len(run.deployment.services)


def _wipe_redis(run):
    with run.deployment.redis.client() as client:
        assert client.keys("tickets*"), "no message was waiting"
        client.flushall()
    run.release()
    return []


def _freeze_redis(run):
    run.deployment.redis.process.send_signal(signal.SIGSTOP)
    run.release()
    time.sleep(_OUTAGE_SECONDS * 2)
    run.deployment.redis.process.send_signal(signal.SIGCONT)
    return []


def _restart(name):
    def strike(run):
        server = getattr(run.deployment, name)
        server.stop()
        try:
            run.release()
            time.sleep(_OUTAGE_SECONDS)
        finally:
            server.start()
        return []

    return strike


def _model_fault(behaviour, seconds):
    def strike(run):
        struck = []
        run.deployment.model.behaviour = lambda request: struck.append(1) or behaviour(request, len(struck))
        run.release()
        time.sleep(seconds)
        run.deployment.model.behaviour = HEALTHY
        assert struck, "no call met the fault"
        return []

    return strike


def _down(_request, call):
    return Reply(status=503) if call % 2 else Reply(hang_up=True)


def _slow(request, call):
    return slow(LEASE_SECONDS + 1 if call % 2 else MODEL_TIMEOUT_SECONDS + 5)(request)


def _rate_limited(_request, _call):
    return Reply(status=429, headers={"Retry-After": "2"})


def _kill_after_paying(run):
    """Stripe has made the refund, and has forgotten its key by the time of the retry."""
    _spring(run, _PAYMENT, "before", signal.SIGKILL)
    run.deployment.stripe.keys.clear()
    return [KILLED]


def _lose_stripes_answers(run):
    stripe, lost = run.deployment.stripe, []

    def pay_and_fail(method, _path):
        if method == "POST":
            lost.append(1)
            raise ConnectionError if len(lost) % 2 else StripeRefuses(500)

    stripe.after = pay_and_fail
    run.release()
    wait_until(lambda: len(lost) > 1, "two payments")
    stripe.after = lambda method, path: None
    return []


def _poison(run):
    deployment, before = run.deployment, len(run.deployment.exits())
    run.traffic.send([{"ticket_id": "poison", "customer_email": "p@acme.example", "body": POISON}])
    run.release()
    decided = "SELECT outcome, failure_class FROM decisions WHERE ticket_id = 'poison' AND revision = 1"
    decision = wait_until(lambda: deployment.rows(decided), "the poison ticket's decision", 180)
    assert decision == [("hand_over", "worker_crashed")], decision
    # Three claims, and perhaps once more when the backlog was screened ahead.
    return [KILLED] * max(3, min(len(deployment.exits()) - before, 4))


FAULTS = [
    Fault("worker-killed", _kill_worker),
    Fault("worker-killed-before-refund-commit", _kill_at("before", _REFUND)),
    Fault("worker-killed-after-decision-commit", _kill_at("after", _DECISION)),
    Fault("http-killed-after-ticket-commit", _kill_at("after", _TICKET)),
    Fault("http-killed-after-verdict-commit", _kill_at("after", _VERDICT)),
    Fault("worker-frozen", _freeze_worker),
    Fault("worker-frozen-in-commit", _freeze_in_commit),
    Fault("redis-wiped", _wipe_redis, needs_servers=True),
    Fault("redis-frozen", _freeze_redis, needs_servers=True),
    Fault("redis-restarted", _restart("redis"), needs_servers=True),
    Fault("postgres-restarted", _restart("postgres"), needs_servers=True),
    Fault("model-down", _model_fault(_down, _OUTAGE_SECONDS)),
    Fault("model-slow", _model_fault(_slow, _OUTAGE_SECONDS)),
    Fault("model-rate-limited", _model_fault(_rate_limited, _OUTAGE_SECONDS)),
    Fault("worker-killed-after-stripe-paid", _kill_after_paying),
    Fault("stripe-answers-lost", _lose_stripes_answers),
    Fault("worker-killed-before-procedure-call", _kill_at("after", _ACTION_STARTS)),
    Fault("worker-killed-after-procedure-call", _kill_at("before", _ACTION_DONE)),
    Fault("poison-ticket", _poison),
    Fault("sigterm", _terminate_all),
]
