"""`status --check`: tries each part of the set-up, and says how to mend what fails."""

import re
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import Any, Literal
from urllib.parse import unquote

from redis.exceptions import AuthenticationError, RedisError
from sqlalchemy import false, select, update
from sqlalchemy.exc import DBAPIError

from approvals.settings import ReviewSettings
from infra.observability.status import queue_status
from infra.observability.workers_policy import workers_policies
from infra.policy.mistakes import PolicyInvalid
from infra.privacy.retention import RetentionSettings
from infra.queues.names import QUEUES
from infra.queues.stream import connect_redis
from infra.settings import PREFIX, Settings, SettingsInvalid
from infra.setup import Part
from infra.store import Store, StoreUnavailable, system_clock
from infra.store.channel_trouble import read_trouble
from infra.store.pausing import read_pause
from infra.store.payment_trouble import payment_trouble
from infra.store.secret_key import SecretLocked
from infra.store.stored_secrets import require_open
from infra.store.tables import orders, state
from infra.store.webhook_cursor import read_cursor
from infra.tabular.rows import UnreadableFile
from producers.checks import check_channels
from producers.limits import LimitSettings
from producers.stripe.hook import StripeHookSettings
from support_copilot.policy_check import check_policy
from worker.billing.http import HttpOrders
from worker.billing.source import OrdersUnavailable
from worker.policy.folder import PolicyFolder
from worker.text.encoder import NO_ENCODER
from worker.understanding.reader import load_reader

Result = Literal["ok", "warning", "failed", "skipped"]
Outcome = tuple[Result, str]

_NO_CUSTOMER = "status-check@example.invalid"
_NEEDS_DATABASE: Outcome = ("skipped", "It needs the database.")


@dataclass(frozen=True)
class Finding:
    name: str
    result: Result
    detail: str
    """What was found and, unless all is well, what to do."""


def run_checks() -> Iterator[Finding]:
    """No failure stops the rest, except settings that cannot be read at all."""
    try:
        settings = Settings.load()
    except SettingsInvalid as error:
        yield Finding("Settings", *_bad_setting(error))
        return
    with closing(_Checks(settings)) as checks:
        yield from checks.findings()


def check_part(part: Part) -> list[Finding]:
    """For the set-up pages."""
    try:
        settings = Settings.load()
    except SettingsInvalid as error:
        return [Finding("Settings", *_bad_setting(error))]
    with closing(_Checks(settings)) as checks:
        return checks.of(part)


class _Checks:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._store: Store | None = None

    def findings(self) -> Iterator[Finding]:
        yield _tried("Settings", self._other_settings)
        yield _tried("Database", self._database)
        yield _tried("Broker", self._broker)
        yield _tried("Workers", self._workers)
        yield from self.of("model")
        yield _tried("Encoder", self._encoder)
        yield _tried("Policy", self._policy)
        yield from self.of("billing")
        yield from self.of("channel")
        yield _tried("Channel work", self._channel_work)

    def of(self, part: Part) -> list[Finding]:
        if part == "channel":
            return _channels()
        if part == "model":
            return [_tried("Model", self._model)]
        if self._settings.stripe_key:
            return [_tried("Stripe", self._stripe)]
        return [_tried("Orders", self._live_orders if self._settings.orders_url else self._stored_orders)]

    def close(self) -> None:
        if self._store:
            self._store.close()

    def _other_settings(self) -> Outcome:
        problems = []
        for kind in (RetentionSettings, ReviewSettings, LimitSettings):
            try:
                kind.load()
            except SettingsInvalid as error:
                problems.append(str(error))
        if problems:
            raise SettingsInvalid("; ".join(problems))
        days = RetentionSettings.load().retention_days
        return "ok", f"Valid. Closed threads are kept {f'for {days} days' if days else 'for ever'}."

    def _database(self) -> Outcome:
        setting = f"{PREFIX}{'DATABASE_URL' if self._settings.database_url else 'HOME'}"
        try:
            self._store = Store.open(self._settings.store_url)
            with self._store.write() as connection:
                connection.execute(update(state).where(false()).values(key=state.c.key))
                require_open(connection)
        except SecretLocked as error:
            return "failed", str(error)
        except ValueError:
            return "failed", f"{setting} is not a valid URL. Percent-encode any @ : / in its password."
        except StoreUnavailable as error:
            return (
                "failed",
                f"{_discreet(error, self._settings.store_url)} Is it running? Check {setting}.",
            )
        except DBAPIError as error:
            cause = str(error.orig).splitlines()[0]
            return "failed", f"It cannot be written to ({cause}). Check {setting}, its rights and its disk."
        return "ok", f"Reads and writes {self._store.engine.url.set(query={})}."

    def _broker(self) -> Outcome:
        if not self._settings.uses_redis:
            return "ok", "In memory. Other processes find their work in the database."
        setting = f"{PREFIX}BROKER_URL"
        try:
            with connect_redis(self._settings.broker_url) as redis:
                facts: Any = redis.info()
        except (ValueError, TypeError):
            return "failed", f"{setting} is not a valid URL. Percent-encode any @ : / in its password."
        except AuthenticationError:
            return "failed", f"Redis refused the sign-in. Put its password in {setting}."
        except RedisError as error:
            return (
                "failed",
                f"{_discreet(error, self._settings.broker_url)} Start Redis, or correct {setting}.",
            )
        if facts.get("role") == "slave":
            return "failed", f"This Redis is a read-only replica. Point {setting} at the primary."
        if (eviction := facts.get("maxmemory_policy", "unknown")) != "noeviction":
            return "failed", (
                f"Its maxmemory-policy is {eviction}, so it may drop queued messages and events. "
                "Set `maxmemory-policy noeviction` in Redis's configuration."
            )
        return "ok", f"Redis {facts['redis_version']}, with noeviction."

    def _workers(self) -> Outcome:
        if self._store is None:
            return _NEEDS_DATABASE
        with self._store.read() as connection:
            idle = [
                name for name in QUEUES if not queue_status(connection, name, self._store.now()).has_worker
            ]
        if idle:
            return "failed", (
                f"No worker has swept these queues lately: {', '.join(idle)}. Start `support-copilot up` "
                "or `support-copilot worker`. If one is running, read its log."
            )
        return "ok", "Every queue is being swept."

    def _model(self) -> Outcome:
        if (name := self._settings.model) == "builtin":
            return "ok", "Built in."
        from worker.agent.models.llm import check_model  # the providers' libraries are slow to import

        problem = check_model(self._settings)
        return ("failed", f"{name}: {problem}") if problem else ("ok", f"{name} answered a tool call.")

    def _encoder(self) -> Outcome:
        source = self._settings.encoder
        if not load_reader(source, self._settings.weights).classifier.degraded:
            return "ok", "The sentence encoder and the classifier load."
        fallback = "The lexical fallback is in use, which hands more tickets to a person."
        if (source or "").lower() == NO_ENCODER:
            return "warning", f"{fallback} Unset {PREFIX}ENCODER to use the sentence encoder."
        return "failed", (
            f"The sentence encoder does not load, or does not fit the weights. {fallback} Allow access to "
            f"huggingface.co, or set {PREFIX}ENCODER to a folder that holds the model."
        )

    def _policy(self) -> Outcome:
        path, held = self._settings.own_policy, []
        if self._store:
            with self._store.read() as connection:
                held = workers_policies(connection, self._store.now())
        return check_policy(path, held, system_clock().date())

    def _live_orders(self) -> Outcome:
        settings = self._settings
        token = settings.orders_token and settings.orders_token.get_secret_value()
        try:
            source = HttpOrders(settings.orders_url or "", token or None, settings.orders_timeout_seconds)
            source.for_customer(_NO_CUSTOMER)
        except (OrdersUnavailable, ValueError) as error:
            return "failed", (
                f"{_sentence(error)} Check {PREFIX}ORDERS_URL and {PREFIX}ORDERS_TOKEN. "
                "For an unknown customer it must answer 200 with an empty list."
            )
        return "ok", "The order system answers."

    def _stripe(self) -> Outcome:
        from worker.billing.stripe.checking import check_key  # the library is slow to import

        changes, has_webhook = False, bool(StripeHookSettings.load().stripe_webhook_secret)
        with suppress(PolicyInvalid):  # it has its own line
            procedures = PolicyFolder.load(self._settings.own_policy).on(system_clock().date()).procedures
            changes = any((each.run or "").startswith("stripe:") for each in procedures.values())
        result, detail = check_key(self._settings, has_webhook, changes=changes)
        if self._store and result != "failed":
            with self._store.read() as connection:
                if trouble := payment_trouble(connection):
                    return "failed", f"{trouble} See the Refunds page."
        return result, detail

    def _stored_orders(self) -> Outcome:
        if self._store is None:
            return _NEEDS_DATABASE
        with self._store.read() as connection:
            if connection.scalar(select(orders.c.id).limit(1)):
                return "ok", "Imported orders are in the database."
        return "warning", (
            "There are none, so no refund can be quoted. Run `support-copilot orders import FILE`, "
            f"or set {PREFIX}ORDERS_URL."
        )

    def _channel_work(self) -> Outcome:
        """What the workers have met, whose settings may differ from this process's."""
        if self._store is None:
            return _NEEDS_DATABASE
        with self._store.read() as connection:
            trouble = read_trouble(connection, self._store.now())
            webhook, pause = read_cursor(connection), read_pause(connection)
        problems = [f"Workers report for {name}: {_sentence(problem)}" for name, problem in trouble.items()]
        if webhook and webhook.error:
            problems.append(
                f"The event webhook is stuck: {_sentence(webhook.error)} "
                "Mend the receiver, then run `support-copilot replies retry-webhook`."
            )
        if problems:
            return "failed", " ".join(problems)
        if pause:
            return "warning", f"{pause.actor} paused sending. `support-copilot replies resume` ends that."
        return "ok", "Workers report no trouble, and sending is not paused."


def _channels() -> list[Finding]:
    try:
        checks = check_channels()
    except Exception as error:
        return [Finding("Channels", *_unforeseen(error))]
    findings = [Finding(name, "failed" if problem else "ok", problem or "Works.") for name, problem in checks]
    return findings or [Finding("Channels", "ok", "None is set up. Tickets come by HTTP, file or queue.")]


def _tried(name: str, check: Callable[[], Outcome]) -> Finding:
    try:
        return Finding(name, *check())
    except SettingsInvalid as error:
        return Finding(name, *_bad_setting(error))
    except UnreadableFile as error:
        return Finding(name, "failed", str(error))
    except Exception as error:
        return Finding(name, *_unforeseen(error))


def _bad_setting(error: SettingsInvalid) -> Outcome:
    return "failed", f"{_sentence(error)} Correct it in the environment or in .env."


def _unforeseen(error: Exception) -> Outcome:
    # Its message could hold anything, a secret included.
    return "failed", f"The check stopped with {type(error).__name__}. Look over this part's settings."


def _sentence(problem: object) -> str:
    text = str(problem).rstrip(". ")
    return f"{text[:1].upper()}{text[1:]}."


def _discreet(error: Exception, url: str) -> str:
    """An unescaped @ in a password leaves the rest of it in the host's name, which libraries repeat."""
    password = url.partition("://")[2].rpartition("@")[0].partition(":")[2]
    secrets = {password, unquote(password), *password.split("@")} - {""}
    message = re.sub(r"(password=)[^&\s]+", r"\1***", str(error))
    for secret in sorted(secrets, key=len, reverse=True):
        message = re.sub(re.escape(secret), "***", message, flags=re.IGNORECASE)
    return _sentence(message)
