"""The two calls that a procedure makes: the lookup, which only reads, and `run`."""

import json
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import httpx2

from infra.outbound import SendFailed, download, post, signed_headers
from infra.settings import PREFIX, Settings
from infra.store import Clock, system_clock
from worker.procedures.filling import Values, pick
from worker.procedures.procedure import Procedure
from worker.procedures.proposal import Lookup
from worker.procedures.runners import BUILT_IN, CannotRun, Request, Runner
from worker.procedures.schemas import unmet_conditions

MOST_ANSWER_BYTES = 64_000
_NOT_FOUND = 404


class ProcedureCalls:
    """Thread-safe. No message repeats an address or an answer."""

    def __init__(self, settings: Settings, *, is_trial: bool = False, now: Clock = system_clock) -> None:
        self._is_trial = is_trial
        self._settings = settings
        self._now = now

    def look_up(self, procedure: Procedure, request: Request) -> Lookup:
        try:
            lookup = self._looked_up(procedure, request) if procedure.lookup else Lookup()
            if procedure.run and not lookup.problem:
                lookup.added = dict(self._runner(procedure.run).preview(request))
        except CannotRun as error:
            return Lookup(refusal=str(error))
        except SendFailed as error:
            if error.status == _NOT_FOUND:
                return Lookup(refusal="The lookup knows no account with this address.")
            return Lookup(refusal=f"The lookup failed: {error}.", down=error.fate != "permanent")
        return lookup

    def run(self, procedure: Procedure, request: Request, action_id: str) -> Values:
        if self._is_trial:
            raise CannotRun("This is a trial, which never calls `run`.")
        result = self._runner(procedure.run or "").run(request, action_id)
        return pick(result, procedure.fields_of("result"))

    def _looked_up(self, procedure: Procedure, request: Request) -> Lookup:
        # An answer has no other call that its arguments could go to.
        query = {**(request.arguments if procedure.answer else {}), "customer_email": request.customer_email}
        url = httpx2.URL(procedure.lookup or "").copy_merge_params(query)
        headers = {"accept": "application/json", **self._signed(f"lookup-{uuid.uuid4().hex}", url.query)}
        timeout = self._settings.procedures_timeout_seconds
        body = download(str(url), headers=headers, timeout=timeout, most_bytes=MOST_ANSWER_BYTES)
        if (answer := _as_object(body)) is None:
            raise CannotRun("The lookup's answer is not a JSON object.")
        return check_answer(procedure, answer)

    def _runner(self, run: str) -> Runner:
        if run not in BUILT_IN:
            return _TeamApi(run, self._signed, self._settings.procedures_timeout_seconds)
        if not self._settings.stripe_key:
            raise CannotRun(f"{PREFIX}STRIPE_KEY is not set.")
        from worker.billing.stripe import changes  # the library is slow to import
        from worker.billing.stripe.api import StripeApi

        runner: Runner = getattr(changes, BUILT_IN[run].runner)(StripeApi.of(self._settings), self._now)
        return runner

    def _signed(self, message_id: str, payload: bytes) -> dict[str, str]:
        # The receiver compares the time with its own, also while old tickets are decided as of their day.
        secret = self._settings.procedures_secret
        return (
            signed_headers(secret.get_secret_value(), message_id, system_clock(), payload) if secret else {}
        )


def check_answer(procedure: Procedure, answer: dict[str, Any]) -> Lookup:
    wanted = procedure.fields_of("lookup") | (procedure.fields_of("result") if procedure.answer else set())
    fields = pick(answer, wanted)
    lacking = ", ".join(f"{{{name}}}" for name in sorted(wanted - fields.keys()))
    refusal = f"The lookup's answer has no short text or number for {lacking}." if lacking else None
    return Lookup(fields=fields, unmet=unmet_conditions(procedure.only_if, answer), refusal=refusal)


@dataclass(frozen=True)
class _TeamApi:
    url: str
    sign: Callable[[str, bytes], dict[str, str]]
    timeout: float

    def preview(self, request: Request) -> Values:
        return {}

    def run(self, request: Request, action_id: str) -> object:
        body = json.dumps({"action_id": action_id, **vars(request)}, sort_keys=True).encode()
        if not (signature := self.sign(action_id, body)):
            raise CannotRun(f"Nothing was sent, because {PREFIX}PROCEDURES_SECRET is not set.")
        headers = {"accept": "application/json", "accept-encoding": "identity", **signature}
        try:
            answer = post(self.url, body, headers=headers, timeout=self.timeout, most_bytes=MOST_ANSWER_BYTES)
        except SendFailed as error:
            if error.status and httpx2.codes.is_success(error.status):
                return None  # it was done, and only the answer is too long to read
            raise
        return _as_object(answer)


def _as_object(body: bytes) -> dict[str, Any] | None:
    def refuse(constant: str) -> None:
        raise ValueError(constant)  # NaN would pass any minimum and maximum

    try:
        answer = json.loads(body, parse_constant=refuse)
    except (ValueError, RecursionError):
        return None
    return answer if isinstance(answer, dict) else None
