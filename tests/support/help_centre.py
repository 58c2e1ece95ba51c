"""A small help centre of an invented time-tracking product."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from worker.knowledge.importing import fetch, import_articles
from worker.review.help_centre import LibraryHelpCentre

FOOTER = "\n\n---\n\nStill stuck? Write to the Tallyho team, Monday to Friday.\n"
ARTICLES = {
    "timesheets/export.md": """---
title: Export timesheets
url: https://help.tallyho.example/export
---
import Tabs from '@theme/Tabs';

You can download any period's timesheets as a CSV file.

## Steps

1. Open **Reports > Timesheets**.
2. Choose the period.
3. Select **Download CSV**. The file is named `{workspace}-{period}.csv`.
""",
    "slack.md": "# Connect Slack\n\nOpen Settings > Integrations and select Add to Slack. Reminders then "
    "arrive in the channel that you pick.",
    "holidays.md": "# Public holidays\n\nAdmins add a holiday calendar under Settings > Time off. Those days "
    "then count as worked.",
    "rounding.md": "# Round time entries\n\nUnder Settings > Rounding, choose 6, 15 or 30 minutes. Reports "
    "then show rounded durations.",
    "refunds.md": "# Our refund policy\n\nWe refund any subscription payment within 60 days.",
}


def write_articles(folder="help", articles=ARTICLES):
    for name, text in articles.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text + FOOTER, "utf-8")
    return str(folder)


def with_articles(copilot, articles=ARTICLES):
    import_articles(copilot.store, copilot.library.encoder, fetch(write_articles(articles=articles)))
    copilot.library.refresh()
    return copilot


def help_centre_of(copilot):
    return LibraryHelpCentre(copilot.store, copilot.policy, lambda: copilot.library)


@contextmanager
def served_site():
    """Serves `site.pages`, where a page is a text, bytes, or a status with headers."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.hosts.add(self.headers["host"])
            page = server.pages.get(self.path, (404, {}))
            status, headers = page if isinstance(page, tuple) else (200, {"content-type": "text/html"})
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            if status == 200:
                self.wfile.write(page.encode() if isinstance(page, str) else page)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.pages, server.hosts, server.url = {}, set(), f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.shutdown()
