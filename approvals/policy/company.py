"""The form for the company's name, the refund limits and the windows."""

from collections.abc import Sequence
from decimal import Decimal

from babel.numbers import is_currency

from approvals.inputs import BadInput, exact_amount
from approvals.policy.fields import Field, Group, Typed, flag_at, mapping_at, text_at
from approvals.policy.form import Values, ValuesForm
from infra.policy.company import company_in, sign_off_of
from infra.policy.editor import Folder
from infra.policy.files import WORDING_FILE, Changes
from infra.policy.values import Key, values_in, with_values

_INVOICES = {
    "first_monthly": "First monthly payment",
    "first_yearly": "First yearly payment",
    "renewal_monthly": "Monthly renewal",
    "renewal_yearly": "Yearly renewal",
}
_RETURNS = {
    "": "No rule",
    "all": "Refund all of it",
    "unused": "Refund the unused part",
    "nothing": "No refund",
}
_LIMITS = (
    "A person approves any refund above the limit, or in a currency that is not listed. The limit per "
    "customer counts all their unreviewed refunds; left blank, it is five times an order’s."
)
_DAYS = {"window_days": "30", "quote_days": "14", "unreviewed_days": "30"}
_SWITCHES = {
    "review_every_refund": "A person reviews every refund, however small",
    "require_proof_of_purchase": "Ask for proof of purchase",
}


class CompanyForm(ValuesForm):
    title = "Company and refunds"

    def __init__(self, folder: Folder) -> None:
        super().__init__(folder)
        self.file = folder.rules_file
        if folder.next_rules:
            day, page = folder.next_rules
            self.intro = f"These rules hold until {day.day} {day:%B %Y}, when those in {page} take over."

    @property
    def files(self) -> Sequence[str]:
        return [self.file, WORDING_FILE]

    @property
    def sign_off(self) -> str:
        return text_at(values_in(WORDING_FILE, self.folder.texts.get(WORDING_FILE, "")), "sign_off")

    def groups(self) -> Sequence[Group]:
        rules = mapping_at(self.stored, "rules")
        switches = [name for name in _SWITCHES if flag_at(rules, name)]
        return [
            Group("Company", [[self._name()]]),
            Group(
                "Refund limit",
                [
                    self._limit(row, code)
                    for row, code in enumerate([*mapping_at(rules, "approval_limit"), ""])
                ],
                _LIMITS,
            ),
            Group(
                "Windows",
                [
                    [
                        self._days("window_days", "Days to ask for a refund", "From the payment or delivery"),
                        self._days("quote_days", "Days to accept an offer", "Then it lapses"),
                        self._days(
                            "unreviewed_days", "Days for a customer’s limit", "How far back it counts"
                        ),
                    ]
                ],
            ),
            Group(
                "Subscriptions",
                [self._invoice(kind, label) for kind, label in _INVOICES.items()],
                "With no rules, an invoice is refunded like any order. Once one kind has a rule, the kinds "
                "without one go to a person.",
                is_folded=not mapping_at(rules, "subscriptions"),
            ),
            Group(
                "Extra care",
                [[Field("switches", "Before a refund", switches, "boxes", options=_SWITCHES)]],
                is_folded=not switches,
            ),
        ]

    def values(self, typed: Typed) -> Values:
        values: dict[Key, object] = {("rules", name): typed.whole(name, needed=True) for name in _DAYS}
        values |= {("rules", name): name in typed.picked("switches") for name in _SWITCHES}
        for kind in _INVOICES:
            refund, days = typed.text(kind), typed.whole(f"{kind}_days")
            if days is not None and not refund:
                typed.errors[kind] = "choose a rule, or clear the days"
            values["rules", "subscriptions", kind] = refund and {"refund": refund, "window_days": days}
        limits, totals = self._limits(typed)
        values["rules", "approval_limit"] = limits
        values["rules", "unreviewed_limit"] = (
            ({c: 5 * n for c, n in limits.items()} | totals) if totals else None
        )
        return values

    def texts(self, typed: Typed) -> Changes:
        texts, name = super().texts(typed), self._name()
        if (given := typed.text(name.name) or "") == name.value:
            return texts
        if name.name == "company" and len(given) > 100:
            typed.errors["company"] = "a name can have 100 characters at most"
        sign_off = sign_off_of(given) if name.name == "company" else given or None
        wording = with_values(
            WORDING_FILE, self.folder.texts.get(WORDING_FILE, ""), {("sign_off",): sign_off}
        )
        return {**texts, WORDING_FILE: wording}

    def _name(self) -> Field:
        company = company_in(self.sign_off)
        if self.sign_off and company is None:
            return Field("sign_off", "How English replies are signed", self.sign_off, "lines")
        hint = "English replies are signed with it, as in “Acme Support”."
        return Field("company", "Company name", company or "", hint=hint)

    def _limit(self, row: int, code: str) -> list[Field]:
        def amount(name: str, label: str) -> Field:
            key = ("rules", name, code)
            return Field(f"{name}_{row}", label, text_at(self.stored, *key), "short", key=key)

        return [
            Field(f"currency_{row}", "Currency" if code or not row else "Another", code, "short"),
            amount("approval_limit", "Per order"),
            amount("unreviewed_limit", "Per customer"),
        ]

    def _days(self, name: str, label: str, hint: str) -> Field:
        value = text_at(self.stored, "rules", name) or _DAYS[name]
        return Field(name, label, value, "short", hint, key=("rules", name))

    def _invoice(self, kind: str, label: str) -> list[Field]:
        key = ("rules", "subscriptions", kind)
        days = (*key, "window_days")
        return [
            Field(kind, label, text_at(self.stored, *key, "refund"), "choice", options=_RETURNS, key=key),
            Field(f"{kind}_days", "Within days", text_at(self.stored, *days), "short", key=days),
        ]

    def _limits(self, typed: Typed) -> tuple[dict[str, Decimal], dict[str, Decimal]]:
        limits: dict[str, Decimal] = {}
        totals: dict[str, Decimal] = {}
        for row in range(len(mapping_at(self.stored, "rules", "approval_limit")) + 1):
            currency, limit, total = (
                f"{name}_{row}" for name in ("currency", "approval_limit", "unreviewed_limit")
            )
            if not any(map(typed.text, (currency, limit, total))):
                continue
            code = (typed.text(currency) or "").upper()
            if code in limits or not is_currency(code):
                typed.errors[currency] = (
                    "it is listed twice" if code in limits else "write a code such as USD"
                )
                continue
            limits[code] = _amount(typed, limit, code)
            if typed.text(total):
                totals[code] = _amount(typed, total, code)
        if not limits:
            typed.errors.setdefault("currency_0", "give a limit in at least one currency")
        return limits, totals


def _amount(typed: Typed, name: str, currency: str) -> Decimal:
    """A limit may be zero, which no other amount may."""
    text = typed.text(name) or ""
    try:
        if not text:
            raise BadInput("write an amount, such as 200")
        return Decimal(0) if "0" in text and not text.strip("0.,") else exact_amount(text, currency)
    except BadInput as error:
        typed.errors[name] = str(error)
        return Decimal(0)
