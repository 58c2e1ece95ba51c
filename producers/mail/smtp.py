"""Hands a mail to the outgoing server, and tells "not sent" from "may have been sent"."""

import base64
import re
import smtplib
import ssl
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress

from infra.settings import PREFIX
from producers.channels import ChannelFailure, FateUnknown, LimitReached
from producers.mail.settings import TIMEOUT_SECONDS, MailSettings, Server, read_token, untrusted
from producers.mail.tokens import TokenSource, signed_in

_LONGEST_ANSWER = 300
# Gmail's code, Microsoft 365's three and its exception, then any server's words. A full mailbox is none.
_SENDING_LIMIT = re.compile(
    r"(?<![\d.])5\.(4\.5|7\.23[23]|1\.90)(?![\d.])|SubmissionQuotaExceeded"
    r"|\b(daily|hourly|sending)\b[\w -]{0,30}\b(limit|quota)",
    re.IGNORECASE,
)
_LIMIT_WAIT_SECONDS = 3600


class Smtp:
    def __init__(self, settings: MailSettings, tokens: TokenSource) -> None:
        self._settings = settings
        self._server = Server.at(settings.smtp_url or "")
        self._tokens = tokens

    def check(self) -> None:
        with self._session():
            pass

    def send(self, recipient: str, message: bytes) -> None:
        with self._session() as session:
            options = [] if recipient.isascii() else ["SMTPUTF8"]
            if options and not session.has_extn("smtputf8"):
                raise ChannelFailure(f"{self._server} cannot send to an address with non-ASCII letters.")
            self._expect(session.mail(str(self._settings.own_address), options), "our address")
            self._expect(session.rcpt(recipient), "the recipient")
            try:
                code, answer = session.data(message)
            except smtplib.SMTPDataError as error:
                raise self._refusal(error.smtp_code, error.smtp_error, "the mail") from None
            except OSError:
                code, answer = 0, b""
            if not 200 <= code < 600:
                raise FateUnknown(f"{self._server} was given the mail, and did not say whether it took it.")
            self._expect((code, answer), "the mail")

    @contextmanager
    def _session(self) -> Iterator[smtplib.SMTP]:
        server, settings = self._server, self._settings
        try:
            with ExitStack() as connections:

                def connect(token: str | None) -> smtplib.SMTP:
                    session = connections.enter_context(closing(self._connect()))
                    if server.security == "starttls":
                        session.starttls(context=settings.tls())
                    session.ehlo_or_helo_if_needed()
                    self._sign_in(session, token)
                    return session

                refusal, user = smtplib.SMTPAuthenticationError, settings.smtp_user or ""
                session = (
                    signed_in(connect, refusal, self._tokens, user) if settings.smtp_oauth else connect(None)
                )
                yield session
                with suppress(OSError):  # the mail is taken, whatever the goodbye
                    session.quit()
        except ssl.SSLCertVerificationError as error:
            raise untrusted(server, error) from None
        except smtplib.SMTPNotSupportedError as error:
            raise ChannelFailure(f"{server}: {error} Check {PREFIX}SMTP_URL.") from None
        except smtplib.SMTPAuthenticationError as error:
            check = f"{PREFIX}SMTP_USER and its password or token"
            check = "that the mailbox allows SMTP AUTH" if settings.smtp_oauth else check
            raise self._refusal(error.smtp_code, error.smtp_error, f"the sign-in (check {check})") from None
        except smtplib.SMTPResponseException as error:
            raise self._refusal(error.smtp_code, error.smtp_error, "the connection") from None
        except OSError as error:
            cause = f"Cannot reach {server} ({error}). Check {PREFIX}SMTP_URL."
            raise ChannelFailure(cause, transient=True) from None

    def _connect(self) -> smtplib.SMTP:
        host, port = self._server.host, self._server.port
        name = str(self._settings.own_address).rpartition("@")[2]
        if self._server.security == "tls":
            return smtplib.SMTP_SSL(host, port, name, timeout=TIMEOUT_SECONDS, context=self._settings.tls())
        return smtplib.SMTP(host, port, name, timeout=TIMEOUT_SECONDS)

    def _sign_in(self, session: smtplib.SMTP, token: str | None) -> None:
        settings, user = self._settings, self._settings.smtp_user or ""
        password = settings.smtp_password.get_secret_value() if settings.smtp_password else ""
        if token is None and settings.smtp_token_file:
            token = read_token(settings.smtp_token_file)
        if token is not None:
            _authenticate(session, "XOAUTH2", f"user={user}\1auth=Bearer {token}\1\1")
        elif not (user + password).isascii():
            _authenticate(session, "PLAIN", f"\0{user}\0{password}")  # login() takes ASCII only
        elif user:
            session.login(user, password)

    def _expect(self, reply: tuple[int, bytes], what: str) -> None:
        if not 200 <= reply[0] < 300:
            raise self._refusal(*reply, what)

    def _refusal(self, code: int, answer: bytes | str, what: str) -> ChannelFailure:
        text = answer if isinstance(answer, str) else answer.decode(errors="replace")
        cause = f"{self._server} refused {what}: {code} {' '.join(text.split())[:_LONGEST_ANSWER]}"
        if _SENDING_LIMIT.search(text):
            cause = f"The account has reached its sending limit, so this is tried again each hour. {cause}"
            return LimitReached(cause, transient=True, retry_after=_LIMIT_WAIT_SECONDS)
        return ChannelFailure(cause, transient=code < 500)


def _authenticate(session: smtplib.SMTP, mechanism: str, credentials: str) -> None:
    code, answer = session.docmd("AUTH", f"{mechanism} {base64.b64encode(credentials.encode()).decode()}")
    if code == 334:  # the server explains a refusal, and waits for an empty line
        code, answer = session.docmd("")
    if code != 235:
        raise smtplib.SMTPAuthenticationError(code, answer)
