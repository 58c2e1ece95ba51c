"""One process's connections. The slow parts are imported and built only when a command needs them."""

from functools import cached_property
from typing import TYPE_CHECKING, Self

from infra.settings import Settings
from infra.store import Store

if TYPE_CHECKING:
    from celery import Celery

    from infra.knowledge import HelpCentre
    from infra.queues.consumer import Consumer
    from infra.review import ReviewRules
    from worker.actions.procedure_calls import ProcedureCalls
    from worker.agent.models.base import Model
    from worker.billing.source import OrderSource
    from worker.knowledge.library import Library
    from worker.policy.live import LivePolicy
    from worker.triage.deps import WorkerDeps
    from worker.understanding.reader import Reader


class Runtime:
    def __init__(self, settings: Settings, store: Store | None = None, *, is_trial: bool = False) -> None:
        self.is_trial = is_trial
        self.settings = settings
        self.store = store or Store.open(settings.store_url)
        # memory:// cannot reach another process, whose sweeper finds the rows instead.
        if settings.uses_redis:
            from infra.queues.broker import Waker

            self.store.wake = Waker(self.app)

    @cached_property
    def app(self) -> "Celery":
        from infra.queues.broker import create_celery

        return create_celery(self.settings.broker_url)

    @cached_property
    def policy(self) -> "LivePolicy":
        from worker.policy.folder import PolicyFolder, default_policy_path
        from worker.policy.live import LivePolicy

        watch = self.settings.policy_folder.absolute()
        folder = PolicyFolder.load(watch if self.settings.own_policy else default_policy_path())
        return LivePolicy(folder, self.store.now().date(), watch)

    @cached_property
    def live_orders(self) -> "OrderSource | None":
        settings = self.settings
        if settings.stripe_key:
            from worker.billing.stripe.api import StripeApi
            from worker.billing.stripe.source import StripeOrders

            return StripeOrders(StripeApi.of(settings))
        if not settings.orders_url:
            return None
        from worker.billing.http import HttpOrders

        token = settings.orders_token and settings.orders_token.get_secret_value()
        return HttpOrders(settings.orders_url, token or None, settings.orders_timeout_seconds)

    @cached_property
    def procedure_calls(self) -> "ProcedureCalls":
        from worker.actions.procedure_calls import ProcedureCalls

        return ProcedureCalls(self.settings, is_trial=self.is_trial, now=self.store.now)

    @cached_property
    def review_rules(self) -> "ReviewRules":
        from worker.review.rules import WorkerReviewRules

        return WorkerReviewRules(self.store, self.policy, self.live_orders, self.procedure_calls)

    @cached_property
    def reader(self) -> "Reader":
        from worker.understanding.reader import load_reader

        return load_reader(self.settings.encoder, self.settings.weights)

    @cached_property
    def library(self) -> "Library":
        from worker.knowledge.library import Library
        from worker.text.encoder import load_encoder

        return Library(self.store, load_encoder(self.settings.encoder))

    @cached_property
    def help_centre(self) -> "HelpCentre":
        from worker.review.help_centre import LibraryHelpCentre

        return LibraryHelpCentre(self.store, self.policy, lambda: self.library)

    @cached_property
    def model(self) -> "Model":
        from worker.agent.models.choice import choose_model

        return choose_model(self.settings)

    def routed_teams(self) -> list[str]:
        self.policy.refresh()
        rules = self.policy.on(self.store.now().date()).routing.rules
        return [rule.then.team for rule in rules if rule.then.team]

    def worker_deps(self, consumer: "Consumer", *, in_order: bool) -> "WorkerDeps":
        from worker.triage.deps import WorkerDeps

        return WorkerDeps(
            store=self.store,
            consumer=consumer,
            policy=self.policy,
            reader=self.reader,
            library=self.library,
            model=self.model,
            live_orders=self.live_orders,
            allow_prose=self.settings.model_prose,
            in_order=in_order,
            daily_tokens=self.settings.model_daily_tokens,
            procedure_calls=self.procedure_calls,
        )

    def close(self) -> None:
        if "app" in vars(self):
            self.app.close()
        self.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()
