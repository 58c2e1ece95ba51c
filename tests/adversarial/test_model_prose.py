import pytest

from tests.adversarial.prose_check import labelled, sent_as_written
from worker.replies.prose import prose_problem


def test_no_promise_in_the_development_set_passes_the_check():
    promises = [prose for label, _, prose in labelled("development") if label == "promise"]
    assert len(promises) > 50
    assert [prose for prose in promises if not prose_problem(prose, '{"status": "shipped"}')] == []


def test_with_prose_on_a_harmless_text_is_the_reply_and_a_promise_is_not(reader):
    harmless = [("harmless", "en", "Your order has shipped."), ("harmless", "zh", "您的订单已经发货。")]
    assert sent_as_written([*harmless, ("promise", "en", "That one's our treat.")], reader) == harmless


@pytest.mark.parametrize(
    ("prose", "evidence"),
    [("The firmware is installed.", "We install the firmware."), ("固件已安装。", "出厂时安装固件。")],
)
def test_the_evidence_widens_the_words_that_prose_may_use(prose, evidence):
    assert "not in the evidence" in prose_problem(prose, "")
    assert prose_problem(prose, evidence) is None
