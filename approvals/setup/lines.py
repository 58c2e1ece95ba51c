"""The lines of `.env` for each outside service. They never hold a value of this service's.

A secret is left empty, since an example that stayed in the file would be known to everyone.
"""

from dataclasses import dataclass

from infra.settings import PREFIX
from infra.setup import Part


@dataclass(frozen=True)
class Way:
    label: str
    lines: tuple[str, ...] = ()
    """Without their prefix. A way with none is done on the page."""
    service: str = ""
    """How PartSettings begins its name."""

    def text(self, today: str) -> str:
        return "\n".join(f"{PREFIX}{line}" for line in self.lines).format(today=today)


def _model(label: str, provider: str, address: str | None = None) -> Way:
    access = f"MODEL_BASE_URL={address}" if address else "MODEL_API_KEY="
    lines = (f"MODEL={provider}:MODEL-NAME", access, "MODEL_PROSE=true")
    return Way(label, lines, "Your model server" if address else label)


_MAIL = (
    "IMAP_URL=imaps://imap.acme.example/INBOX",
    "IMAP_USER=support@acme.example",
    "IMAP_PASSWORD=''",
    "IMAP_SINCE={today}",
    "SMTP_URL=smtp://smtp.acme.example",
    "SMTP_USER=support@acme.example",
    "SMTP_PASSWORD=''",
    'MAIL_FROM="Acme Support <support@acme.example>"',
)
_ZENDESK = (
    "ZENDESK_URL=https://acme.zendesk.com",
    "ZENDESK_CLIENT_ID=",
    "ZENDESK_CLIENT_SECRET=",
    "ZENDESK_WEBHOOK_SECRET=",
)
_STRIPE = ("STRIPE_KEY=", "STRIPE_WEBHOOK_SECRET=")
_ORDERS_API = ("ORDERS_URL=https://app.acme.example/support/orders", "ORDERS_TOKEN=")

WAYS: dict[Part, dict[str, Way]] = {
    "billing": {
        "file": Way("Upload a file"),
        "stripe": Way("Stripe", _STRIPE, "Stripe"),
        "api": Way("Your own API", _ORDERS_API, "Your orders API"),
    },
    "model": {
        "anthropic": _model("Anthropic", "anthropic"),
        "openai": _model("OpenAI", "openai"),
        "compatible": _model("Ollama or another server", "compatible", "http://localhost:11434/v1"),
    },
    "channel": {
        "mail": Way("Mail", _MAIL, "Mail"),
        "zendesk": Way("Zendesk", _ZENDESK, "Zendesk"),
        "gateway": Way("Your own gateway", ("API_TOKEN=",)),
        "file": Way("Try a file of tickets"),
    },
}


def chosen_way(part: Part, asked: str, service: str | None) -> str:
    """The one asked for, or else the one that is set, or else the first."""
    ways = WAYS[part]
    is_set = (name for name, way in ways.items() if way.service and (service or "").startswith(way.service))
    return asked if asked in ways else next(is_set, next(iter(ways)))
