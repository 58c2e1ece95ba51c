"""What a route needs from its process, as FastAPI dependencies."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends, Request

from approvals.access.oidc import OidcSettings
from approvals.setup.runs import Runs
from infra.contracts import Order
from infra.errors import Refused
from infra.knowledge import HelpCentre
from infra.policy.editor import PolicyEditor
from infra.review import ReviewRules
from infra.setup import SetUp
from infra.store import Store


@dataclass(frozen=True)
class Site:
    store: Store
    rules: ReviewRules
    api_token: str | None = field(default=None, repr=False)
    """From the settings. When it is set, the stored token does not count."""
    demo: bool = False
    help_centre: HelpCentre | None = None
    setup: SetUp | None = None
    setup_runs: Runs | None = None
    oidc: OidcSettings | None = None

    @property
    def review_rules(self) -> ReviewRules:
        return self.rules

    live_orders: Callable[[str], Sequence[Order]] | None = None
    """An address's orders, where they are not in the store. It may be slow, or raise Unavailable."""
    policy: PolicyEditor | None = None
    routed_teams: Callable[[], Sequence[str]] = tuple
    """The teams that the routing rules name now."""


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


def help_centre_of(request: Request) -> HelpCentre:
    if help_centre := site_of(request).help_centre:
        return help_centre
    raise Refused("this service runs without the article search")


def setup_of(request: Request) -> tuple[SetUp, Runs]:
    site = site_of(request)
    if site.setup and site.setup_runs:
        return site.setup, site.setup_runs
    raise Refused("the demo cannot be set up; run `support-copilot up` for your own company")


async def _store(request: Request) -> Store:
    return site_of(request).store


async def _rules(request: Request) -> ReviewRules:
    return site_of(request).rules


TheStore = Annotated[Store, Depends(_store)]
TheRules = Annotated[ReviewRules, Depends(_rules)]
