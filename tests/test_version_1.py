"""What release 0.1.0 stored still opens and works. That release wrote tests/fixtures/v1: never remake it."""

from decimal import Decimal

import pytest

from approvals.access.sessions import find_session, sign_in
from infra.store.deliveries import list_replies
from tests.support.old_versions import SOURCES, copy_here, open_whole, rerun_cases
from tests.support.replies import act


@pytest.fixture(autouse=True)
def _copies():
    copy_here("v1")


@pytest.mark.parametrize("source", SOURCES)
def test_stored_work_opens_whole_and_carries_on(source, request):
    copilot = open_whole(source, request)

    for thread, sender, words, state, amount in (
        ("quoted", "bo@birch.example", "Yes, go ahead.", "requested", 150),
        ("settled", "cam@cedar.example", "Yes", "requested", 300),
        ("waiting", "dev@dune.example", "ORD-5", "quoted", 120),
    ):
        refund = copilot.send(words, thread=thread, email=sender).refund
        assert (refund.state, refund.amount) == (state, Decimal(amount))
    assert "USD 400.00" in copilot.settle("APR-1", reviewer="Sam").reply
    assert "new password" in copilot.settle("APR-3", reply="Please set a new password.").reply
    assert copilot.records("pending") == []

    act(copilot.store, "RPL-1", "mark-sent", "Sam")
    with copilot.store.read() as connection:
        assert "business days" in list_replies(connection, ["sent"])[0].reply
    token = sign_in(copilot.store, "sam", "correct horse battery", "127.0.0.1")
    assert find_session(copilot.store, token).account.role == "admin"


def test_the_captured_case_runs_under_the_old_policy_and_compares_with_the_old_run(reader):
    run, comparison = rerun_cases()

    assert "1 of 1 case passed" in run
    assert "Regressed: none" in comparison
