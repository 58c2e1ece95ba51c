import base64

import pytest

from producers.mail.parsing import parse_mail
from tests.producers.support import mail


@pytest.mark.parametrize(
    ("size", "disposition", "attachments"),
    [(3000, "inline", ()), (90_000, "inline", ("a.png",)), (3000, "attachment", ("a.png",))],
)
def test_a_logo_is_no_attachment_but_a_screenshot_is(size, disposition, attachments):
    body = (
        '--b\nContent-Type: text/html\n\n<p>Thanks!</p><img src="cid:a">\n'
        "--b\nContent-Type: image/png\nContent-ID: <a>\n"
        f'Content-Disposition: {disposition}; filename="a.png"\n'
        f"Content-Transfer-Encoding: base64\n\n{base64.encodebytes(bytes(size)).decode()}--b--"
    )
    assert parse_mail(mail(body, content_type='multipart/related; boundary="b"')).attachments == attachments
