"""The signed-in reviewer, as the one who runs a command."""

from typing import Annotated

from fastapi import Depends, Request

from approvals.commands import Actor
from approvals.web.auth import SignedIn
from approvals.web.site import site_of


async def _actor(request: Request, session: SignedIn) -> Actor:
    return Actor(site_of(request), session.name, "inbox")


Acting = Annotated[Actor, Depends(_actor)]
