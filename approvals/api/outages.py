"""The JSON API for outages."""

from pydantic import BaseModel, Field

from approvals import commands
from approvals.api.common import ActorBody, Named, new_router, problems
from approvals.review import outage_views
from approvals.review.outage_views import OutageDetails, OutageSummary
from approvals.web.site import TheStore

router = new_router()
router.tags = ["outages"]
_MISSING = problems(missing="There is no such outage or ticket.")


class OutageOpening(ActorBody):
    description: str = Field(description="The trouble, as a customer would put it.")


class OutageMessage(ActorBody):
    text: str = Field(description="Without a greeting or a sign-off.")


class OutageTicket(ActorBody):
    ticket_id: str


class OutageList(BaseModel):
    outages: list[OutageSummary]


class Told(BaseModel):
    reporters: int = Field(description="How many it is queued for.")


@router.get("/outages")
def list_outages(store: TheStore) -> OutageList:
    """Every unresolved outage, and the latest resolved."""
    with store.read() as connection:
        return OutageList(outages=outage_views.list_outages(connection, store.now()))


@router.post("/outages", status_code=201)
def open_outage(store: TheStore, named: Named, body: OutageOpening) -> OutageDetails:
    """Open a group before anyone writes."""
    outage = commands.run(commands.OpenOutage(body.description), named(body.reviewer))
    return show_outage(store, outage.outage_id)


@router.get("/outages/{outage_id}", responses=_MISSING)
def show_outage(store: TheStore, outage_id: str) -> OutageDetails:
    """Its reports: who has been told, and which records the all-clear closes."""
    with store.read() as connection:
        return outage_views.show_outage(connection, outage_id, store.now())


@router.post("/outages/{outage_id}/notice", responses=_MISSING)
def send_notice(named: Named, outage_id: str, body: OutageMessage) -> Told:
    """Send your words to each reporter once, and to each later one at once."""
    return Told(reporters=commands.run(commands.SendNotice(outage_id, body.text), named(body.reviewer)))


@router.post("/outages/{outage_id}/resolve", responses=_MISSING)
def resolve_outage(named: Named, outage_id: str, body: OutageMessage) -> Told:
    """Send the all-clear, and close the records that hold nothing else."""
    reporters = commands.run(commands.ResolveOutage(outage_id, body.text), named(body.reviewer))
    return Told(reporters=reporters)


@router.post("/outages/{outage_id}/dismiss", status_code=204, responses=_MISSING)
def dismiss_outage(named: Named, outage_id: str, body: ActorBody) -> None:
    """End a group with no message. Its records stay."""
    commands.run(commands.DismissOutage(outage_id), named(body.reviewer))


@router.post("/outages/{outage_id}/add", status_code=204, responses=_MISSING)
def add_ticket(named: Named, outage_id: str, body: OutageTicket) -> None:
    """Put a ticket into the group. Its sender gets the notice, if there is one."""
    commands.run(commands.AddToOutage(outage_id, body.ticket_id), named(body.reviewer))


@router.post("/outages/{outage_id}/remove", status_code=204, responses=_MISSING)
def remove_ticket(named: Named, outage_id: str, body: OutageTicket) -> None:
    """Take a ticket out of the group. Its record stays."""
    commands.run(commands.RemoveFromOutage(outage_id, body.ticket_id), named(body.reviewer))
