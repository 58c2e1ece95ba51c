"""Mail servers and web receivers that these tests start for themselves, on free loopback ports."""

import base64
import email
import email.policy
import grp
import os
import pwd
import re
import shutil
import socket
import ssl
import subprocess
import tempfile
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from imapclient import IMAPClient

from tests.support.servers import find_program, free_port, missing, wait_until

HOST = "127.0.0.1"
PASSWORD = "open-sesame"

_DOVECOT_CONFIG = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/log
protocols = imap
listen = 127.0.0.1
ssl = required
ssl_cert = <{folder}/server.pem
ssl_key = <{folder}/server.pem
default_login_user = {user}
default_internal_user = {user}
default_internal_group = {group}
first_valid_uid = 1
auth_mechanisms = plain xoauth2
auth_failure_delay = 0
mail_location = maildir:~/Maildir
mail_fsync = never
passdb {{
  driver = oauth2
  mechanisms = xoauth2
  args = {folder}/oauth2.conf
}}
passdb {{
  driver = static
  args = password={password} nodelay=y
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={folder}/home/%u
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  service_count = 0
  inet_listener imap {{
    port = {starttls_port}
  }}
  inet_listener imaps {{
    port = {port}
  }}
}}
"""
_DOVECOT_OAUTH = """
introspection_url = {url}/introspect
introspection_mode = post
username_attribute = email
active_attribute = active
active_value = true
"""


class Authority:
    """A private certificate authority, and its certificate for loopback."""

    def __init__(self, folder):
        self._authority = trustme.CA()
        self.certificate = self._authority.issue_cert(HOST)
        self.file = folder / "ca.pem"
        self._authority.cert_pem.write_to_path(self.file)

    def server_context(self, name=HOST):
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        self._authority.issue_cert(name).configure_cert(context)
        return context


class Dovecot:
    """Any user name signs in with PASSWORD or a token of the sign-in service, and has its own mailbox."""

    def __init__(self, authority, sign_in_url):
        self._sign_in_url = sign_in_url
        self._program = find_program("dovecot", "/usr/sbin/dovecot")
        if not subprocess.check_output([self._program, "--version"]).startswith(b"2.3"):
            missing("Dovecot 2.3")
        self._authority = authority
        self.port, self.starttls_port = free_port(), free_port()

    def __enter__(self):
        # Dovecot refuses to handle mail as root.
        as_root = os.geteuid() == 0
        account = pwd.getpwnam("nobody") if as_root else pwd.getpwuid(os.geteuid())
        self.folder = folder = Path(tempfile.mkdtemp(prefix="copilot-dovecot-", dir="/tmp"))
        shutil.chown(folder, account.pw_uid)
        (folder / "server.pem").write_bytes(
            self._authority.certificate.private_key_and_cert_chain_pem.bytes()
        )
        config = _DOVECOT_CONFIG.format(
            folder=folder,
            user=account.pw_name,
            group=grp.getgrgid(account.pw_gid).gr_name,
            password=PASSWORD,
            port=self.port,
            starttls_port=self.starttls_port,
        )
        (folder / "dovecot.conf").write_text(config)
        (folder / "oauth2.conf").write_text(_DOVECOT_OAUTH.format(url=self._sign_in_url))
        identity = {"user": account.pw_uid, "group": account.pw_gid, "extra_groups": []} if as_root else {}
        self._process = subprocess.Popen([self._program, "-F", "-c", folder / "dovecot.conf"], **identity)
        wait_until(self._answers, "Dovecot")
        return self

    def __exit__(self, *_):
        self._process.terminate()
        self._process.wait()
        shutil.rmtree(self.folder, ignore_errors=True)

    def _answers(self):
        assert self._process.poll() is None, "Dovecot did not start"
        with socket.socket() as probe:
            return probe.connect_ex((HOST, self.port)) == 0

    @contextmanager
    def client(self, user):
        context = ssl.create_default_context(cafile=self._authority.file)
        with IMAPClient(HOST, self.port, ssl_context=context, timeout=30) as client:
            client.login(user, PASSWORD)
            yield client


class SmtpServer:
    """Keeps what it accepts. Each entry of `script` is the answer to one mail; DROP takes it and hangs up."""

    DROP = object()

    def __init__(self, authority, *, implicit_tls=False, name=HOST):
        self.envelopes, self.script = [], []
        self.owner_of = lambda token: None
        context = authority and authority.server_context(name)
        if implicit_tls:
            security = {"ssl_context": context, "auth_require_tls": False}
        else:
            security = {"tls_context": context, "require_starttls": True, "auth_required": bool(context)}
        self.port = free_port()
        self.url = f"{'smtps' if implicit_tls else 'smtp'}://{HOST}:{self.port}"
        self._controller = Controller(
            self, HOST, self.port, server_hostname="mail.test", authenticator=self._check_password, **security
        )

    @property
    def mails(self):
        return [email.message_from_bytes(e.content, policy=email.policy.default) for e in self.envelopes]

    def _check_password(self, _server, _session, _envelope, _mechanism, credentials):
        return AuthResult(success=credentials.password == PASSWORD.encode(), handled=False)

    async def auth_XOAUTH2(self, _server, arguments):
        sent = re.fullmatch("user=(.*)\1auth=Bearer (.*)\1\1", base64.b64decode(arguments[1]).decode())
        return AuthResult(success=sent[2] == PASSWORD or self.owner_of(sent[2]) == sent[1], handled=False)

    async def handle_DATA(self, server, _session, envelope):
        answer = self.script.pop(0) if self.script else "250 OK"
        if answer is self.DROP or answer.startswith("250"):
            self.envelopes.append(envelope)
        if answer is self.DROP:
            server.transport.abort()
            return "250 Never heard"
        return answer

    def __enter__(self):
        self._controller.start()
        return self

    def __exit__(self, *_):
        self._controller.stop()


@dataclass
class Received:
    method: str
    path: str
    headers: dict
    body: bytes


@contextmanager
def web_server(answer):
    """Yields its address. `answer(received)` returns (status, headers, body), or None to hang up."""

    class Handler(BaseHTTPRequestHandler):
        def handle_any(self):
            body = self.rfile.read(int(self.headers.get("content-length", 0)))
            headers = {name.lower(): value for name, value in self.headers.items()}
            if response := answer(Received(self.command, self.path, headers, body)):
                status, headers, body = response
                self.send_response(status)
                for name, value in {**headers, "content-length": len(body)}.items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(body)

        do_GET = do_POST = do_PUT = handle_any

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer((HOST, 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://{HOST}:{server.server_port}"
        finally:
            server.shutdown()
