import socket
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from infra.outbound import SendFailed, post, signed_headers
from tests.approvals.receiver import SECRET


def failure_of(url, **options):
    with pytest.raises(SendFailed) as failure:
        post(f"{url}/secret-path", b"{}", **options)
    assert "secret-path" not in str(failure.value)
    return failure.value


def test_a_signature_matches_the_standard():
    headers = signed_headers(SECRET, "msg_1", datetime.fromtimestamp(1700000000, UTC), b'{"a":1}')
    assert headers["webhook-signature"] == "v1,mSEYnaDKZG+8ab/gTDp2gPPgh5/gyP9GtFWmYRbj86A="


@pytest.mark.parametrize(
    ("answer", "fate"),
    [
        ((307, {"location": "/elsewhere"}), "permanent"),
        ((410, {}), "permanent"),
        ((429, {}), "transient"),
        ((503, {}), "transient"),
        ((502, {}), "unknown"),
        ("hang up", "unknown"),
    ],
)
def test_a_failure_says_whether_to_try_again(hook, answer, fate):
    hook.answers.append(answer)
    assert failure_of(hook.url).fate == fate
    assert len(hook.requests) == 1
    assert post(hook.url, b"{}") == b"ok"


def test_a_receiver_cannot_hold_us_for_ever(hook):
    hook.answers.append("stall")
    assert failure_of(hook.url, timeout=0.2).fate == "unknown"
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{silent.getsockname()[1]}"
        assert failure_of(url).fate == "transient"
        silent.listen()
        assert failure_of(url, timeout=0.1).fate == "unknown"
    assert failure_of("no address").fate == "permanent"


def test_retry_after_is_read_as_seconds_or_as_a_date(hook):
    in_an_hour = format_datetime(datetime.now(UTC) + timedelta(hours=1), usegmt=True)
    hook.answers += [(429, {"retry-after": value}) for value in ("120", in_an_hour, "soon")]
    assert [failure_of(hook.url).retry_after for _ in range(3)] == [120, pytest.approx(3600, abs=300), 0]
