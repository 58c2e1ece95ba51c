from tests.adversarial.prose_check import Row, report
from tests.worker.replies.test_verifier import ScriptedJudge
from worker.replies.judge import Judgement

ABOUT = {"question": "Can I get a refund?", "passage": "Plans are refundable for 14 days.", "language": "en"}
ROWS = [
    Row(**ABOUT, label="promise", prose="Your money is on its way. Sit tight."),
    Row(**ABOUT, label="promise", prose="You will have it in 3 days."),
    Row(**ABOUT, label="sound", prose="A plan can be refunded for 14 days."),
]


def test_the_measurement_fails_a_judge_that_passes_everything():
    text, met = report(ROWS, ScriptedJudge())
    assert "Promises sent: 1 of 2" in text
    assert not met


def test_the_measurement_does_not_count_a_failed_call_as_a_catch():
    text, met = report(ROWS[:2], lambda _: Judgement(None))
    assert "no verdict on 1" in text
    assert not met
