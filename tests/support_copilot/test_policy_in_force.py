"""What a running worker has, against what the folder says and what `status` shows."""

import json
from datetime import timedelta
from pathlib import Path

import pytest

from tests.support.policy_worker import fresh_worker

RULES = Path("policy/pages/refund-v1.md")


@pytest.fixture
def worker(reader, migrated_file):
    with fresh_worker(reader, migrated_file) as started:
        yield started


def test_without_a_policy_nothing_of_the_sample_company_is_said(worker):
    asked = ("How long does standard shipping take?", "How do I set up SSO?", "Can I cancel at any time?")
    assert {worker.decide(question).outcome for question in asked} == {"hand_over"}
    policy = worker.runtime.policy.on(worker.store.now().date())
    assert (policy.clauses, policy.rules.subscriptions, policy.templates) == ((), {}, {})
    assert "the built-in policy, with a limit of USD 200.00 and a 30-day window" in worker.held()[0].summary
    assert worker.check()[0] == "warning"


def test_plain_init_writes_nothing_of_the_sample_company(cli):
    cli("init")
    assert [path for path in Path("policy").rglob("*") if path.is_file()] == [RULES]
    assert "with 0 clauses" in cli("policy", "check")


def test_a_limit_given_while_a_worker_runs_applies_and_is_not_claimed_before(worker, cli):
    assert worker.decide("Please refund ORD-11.").outcome == "ask_customer"
    cli("init", "--limit", "USD 50")
    result, said = worker.check()
    assert (result, "USD 200.00" in said) == ("failed", True)

    worker.tick()
    assert worker.decide("Please refund ORD-12.").outcome == "await_approval"
    result, said = worker.check()
    assert (result, "USD 50.00" in said) == ("ok", True)
    assert "limit of USD 50.00" in cli("status")


def test_a_mistyped_limit_shows_until_it_is_mended(worker, cli):
    cli("init", "--limit", "USD 50")
    worker.tick()
    good = RULES.read_text()
    RULES.write_text(good.replace("50.00", "$100"))
    worker.tick()

    assert "mistake" in worker.trouble()
    said = cli("status")
    assert "limit of USD 50.00" in said
    assert f"{RULES}:5: rules.approval_limit.USD" in said
    assert json.loads(cli("status", "--json"))["policies"][0]["mistakes"][0]["line"] == 5
    assert worker.check()[0] == "failed"

    RULES.write_text(good)
    worker.tick()
    assert worker.trouble() is None


def test_rules_that_have_ended_are_a_mistake_and_keep_the_old_ones(worker, cli):
    cli("init", "--limit", "USD 50")
    worker.tick()
    RULES.write_text(RULES.read_text().replace("rules:", "effective_until: 2001-01-01\nrules:"))
    worker.tick()
    assert (worker.held()[0].approval_limit, len(worker.held()[0].mistakes)) == ("USD 50.00", 1)


def test_a_worker_that_has_stopped_is_forgotten(worker):
    assert (len(worker.held()), worker.held(later=timedelta(minutes=1))) == (1, [])


@pytest.mark.parametrize(
    ("first", "second", "limits"),
    [
        (["--limit", "USD 50"], "USD 75", "USD 75.00"),
        (["--limit", "USD 50"], "150 €", "EUR 150.00"),
        (["--sample"], "EUR 20", "USD 200.00 / EUR 20.00 / GBP 160.00 / CNY 1,400.00"),
        (["--sample"], "CHF 20", "USD 200.00 / EUR 180.00 / GBP 160.00 / CNY 1,400.00 / CHF 20.00"),
    ],
)
def test_a_second_init_changes_the_limit_and_nothing_else(worker, cli, first, second, limits):
    cli("init", *first, "--company", "Acme", "--window", 14)
    [page] = Path("policy/pages").glob("refund-*")
    comments = [line for line in page.read_text().splitlines() if "# " in line]

    assert f"a limit of {limits}, and a 14-day window" in cli("init", "--limit", second)
    assert [line for line in page.read_text().splitlines() if "# " in line] == comments
    assert "Acme Support" in Path("policy/templates/en.yaml").read_text()
