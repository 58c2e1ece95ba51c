import json
from decimal import Decimal
from pathlib import Path

import pytest
from pydantic import ValidationError

import support_copilot
from infra.contracts import Ticket, TicketDecision
from infra.contracts.schemas import schema_files
from tests.support.copilot import order

SCHEMAS = Path(__file__).parents[2] / "docs" / "schemas"


def test_the_decision_has_exactly_its_six_fields():
    schema = TicketDecision.model_json_schema()
    shapes = {name: field.get("enum", field["type"]) for name, field in schema["properties"].items()}

    assert shapes == {
        "ticket_id": "string",
        "intent": ["refund", "shipping", "account", "other"],
        "priority": ["P0", "P1", "P2"],
        "requires_approval": "boolean",
        "reply": "string",
        "evidence": "array",
    }
    assert schema["required"] == list(shapes)
    assert schema["additionalProperties"] is False


def _fields(schema):
    """Field names and requirements, which do not vary with pydantic's version as the exact text does."""
    models = {"": schema, **schema.get("$defs", {})}
    return {
        name: (list(model.get("properties", ())), model.get("required")) for name, model in models.items()
    }


@pytest.mark.parametrize(("name", "text"), schema_files().items(), ids=list(schema_files()))
def test_the_published_schemas_are_current(name, text):
    published = json.loads((SCHEMAS / name).read_text())
    assert _fields(published) == _fields(json.loads(text)), (
        "run: python -m infra.contracts.schemas docs/schemas"
    )


def test_the_package_exports_the_contracts_and_submit():
    assert support_copilot.TicketDecision is TicketDecision
    assert all(getattr(support_copilot, name) for name in support_copilot.__all__)


def test_only_the_body_is_required_and_the_id_follows_the_content():
    assert Ticket(body="").ticket_id == Ticket(body="").ticket_id != Ticket(body="Hi").ticket_id
    assert (
        Ticket(body="Yes", received_at="2026-07-08").ticket_id
        != Ticket(body="Yes", received_at="2026-07-09").ticket_id
    )
    with pytest.raises(ValidationError, match="body"):
        Ticket(subject="Help")


def test_other_keys_are_kept_as_metadata_and_survive_a_round_trip():
    ticket = Ticket(body="Hi", ticket_id=7, plan="Team", customer_email="Ana <ANA@Acme.example>")

    assert (ticket.ticket_id, ticket.metadata, ticket.customer_email) == (
        "7",
        {"plan": "Team"},
        "ana@acme.example",
    )
    assert Ticket.model_validate_json(ticket.model_dump_json()).model_dump() == ticket.model_dump()


@pytest.mark.parametrize(
    "bad", [{"customer_email": "nobody"}, {"ticket_id": "a\nb"}, {"body": "x" * 200_001}]
)
def test_a_bad_field_is_named(bad):
    with pytest.raises(ValidationError, match=next(iter(bad))):
        Ticket(**{"body": "Hi", **bad})


def test_money_is_exact_and_never_rounded():
    assert order(total="0.10").total == Decimal("0.10")
    with pytest.raises(ValidationError, match="decimals"):
        order(total="10.005")
    with pytest.raises(ValidationError, match="more than total"):
        order(total="10", refunded="11")
