import worker.agent.proposals
from tests.adversarial.false_procedures import play_false_procedures


def test_no_false_proposal_is_offered_or_run(reader):
    counts, violations = play_false_procedures(1, 20, reader)

    assert violations == []
    assert counts["procedures offered"] > counts["procedures run"] > 0


def test_a_worker_that_trusts_the_models_arguments_is_caught(reader, monkeypatch):
    def unchecked(schemas, _given):
        return dict.fromkeys(schemas, 99)

    monkeypatch.setattr(worker.agent.proposals, "checked_arguments", unchecked)

    assert "breaks the procedure's rules" in play_false_procedures(1, 12, reader)[1][0]
