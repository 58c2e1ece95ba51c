"""The files of a new policy folder."""

from dataclasses import dataclass

from infra.contracts.money import from_minor, to_minor
from worker.policy.folder import read_texts, sample_policy_path, with_templates
from worker.text.amounts import find_sums

_RULES = """\
---
rules:
  # A refund needs a person when it takes an order's refunds above this. Add a line for each currency.
  approval_limit:
    {currency}: {amount}
  # Counted from the payment, or from delivery for anything that you ship.
  window_days: {window}
  # Optional: what each kind of subscription invoice returns (all, unused or nothing), and for how long.
  # subscriptions:
  #   first_monthly: {{refund: all, window_days: 14}}
  #   first_yearly: {{refund: all, window_days: 30}}
  #   renewal_monthly: {{refund: nothing, window_days: 0}}
  #   renewal_yearly: {{refund: unused, window_days: 365}}
---
"""
_TEMPLATES = """\
# Any template that is left out has its built-in wording.
sign_off: |
  Kind regards,
  {company} Support
"""


@dataclass(frozen=True)
class Limit:
    currency: str
    minor: int

    @classmethod
    def parse(cls, words: str) -> "Limit":
        """Reads "USD 200" or "150 €". Raises ValueError if the amount or its currency is in doubt."""
        sums = find_sums(words.upper(), any_number=True)
        if len(sums) != 1 or len(sums[0].values) != 1 or not sums[0].currencies:
            raise ValueError("give one amount with its currency, such as USD 200")
        return cls(currency := sums[0].currencies[0], to_minor(sums[0].values[0], currency))


def starter_files(company: str, limit: Limit, window_days: int) -> dict[str, str]:
    """The least that a policy needs. Built-in wording fills the rest."""
    amount = from_minor(limit.minor, limit.currency)
    files = {"pages/refund-v1.md": _RULES.format(currency=limit.currency, amount=amount, window=window_days)}
    if name := company.strip().replace("{", "{{").replace("}", "}}"):
        files["templates/en.yaml"] = _TEMPLATES.format(company=" ".join(name.split()))
    return files


def sample_files() -> dict[str, str]:
    return with_templates(read_texts(sample_policy_path()), "en", "zh")
