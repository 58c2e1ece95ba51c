"""Puts a reply's parts into words, in one language."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from babel import Locale
from babel.lists import format_list
from babel.numbers import format_decimal

from infra.contracts import Order
from infra.contracts.money import decimals, from_minor
from infra.conversations import parts as kept
from infra.conversations.letters import within
from infra.conversations.parts import text_of
from worker.knowledge.passages import Passage, is_partial, paragraphs_of
from worker.languages import language_file
from worker.policy.model import Clause, Policy
from worker.procedures.filling import Filled
from worker.replies.parts import Money, Notice, Offer, Part, Prose, Quotation, Template


@dataclass(frozen=True)
class ReplyRenderer:
    policy: Policy
    language: str
    first_name: str | None = None
    orders: Sequence[Order] = ()
    """The sender's, so that an invoice is called by the number that they know it by."""

    def letter(self, parts: Iterable[Part]) -> list[kept.Part]:
        return within(self.frame, self.worded(parts))

    @property
    def frame(self) -> list[kept.Words]:
        """The greeting and the sign-off."""
        by_name = self.first_name and self.policy.greets_by_name(self.language)
        greeting = self.say("greeting_name", first_name=self.first_name) if by_name else self.say("greeting")
        return [
            kept.Words(kind="greeting", text=greeting),
            kept.Words(kind="sign_off", text=self.say("sign_off")),
        ]

    def body(self, parts: Iterable[Part]) -> str:
        return text_of(self.worded(parts))

    def worded(self, parts: Iterable[Part]) -> list[kept.Part]:
        """The parts as the log keeps them."""
        worded: list[kept.Part] = []
        parts = list(parts)
        for part in parts:
            if isinstance(part, Template) and part.runs_on and worded and isinstance(worded[-1], kept.Words):
                before, text = worded[-1].text, self.text(part)
                worded[-1] = kept.Words(text=before + text if before.endswith("。") else f"{before} {text}")
            else:
                worded += (each for each in self._kept(part) if each.wording)
        links = [kept.Words(text=text)] if (text := self._links(parts)) else []
        return list(dict.fromkeys([*worded, *links]))

    def _kept(self, part: Part) -> list[kept.Part]:
        match part:
            case Offer(action=action):
                call = self.text(part.call) if part.call else ""
                return [
                    kept.Offer(
                        text=self.body(part.says),
                        call=call,
                        link_words=self.say("confirm_link") if call else "",
                        action_id=action.id,
                        digest=action.digest,
                    )
                ]
            case Quotation() | Prose() if part.passages:
                return [kept.Article(text=self.text(part), page=part.passages[0].page)]
        return [kept.Words(text=self.text(part))]

    def text(self, part: Part) -> str:
        match part:
            case Template():
                return self.say(part.name, **part.values)
            case Clause():
                # A built-in translation could contradict what the team's own clause says.
                return part.text.get(self.language, "")
            case Quotation():
                return self._quotation(part.passages)
            case Prose() | Notice():
                return part.text
            case Offer():
                return text_of(self._kept(part))

    def say(self, template: str, /, **values: object) -> str:
        numbers = {order.order_id: order.invoice_number for order in self.orders if order.invoice_number}
        if isinstance(order_id := values.get("order_id"), str):
            values["order_id"] = numbers.get(order_id, order_id)
        if isinstance(order_ids := values.get("order_ids"), list):
            values["order_ids"] = list(dict.fromkeys(numbers.get(each, each) for each in order_ids))
        shown = {name: self._shown(value) for name, value in values.items()}
        return self.policy.say(self.language, template, **shown)

    def _quotation(self, passages: tuple[Passage, ...]) -> str:
        first = passages[0]
        if first.clause:
            return "\n\n".join(passage.text for passage in passages)
        lines = [self.say("article_intro", title=first.title), *paragraphs_of(passages)]
        lines += [self.say("article_more")] if is_partial(passages) else []
        return "\n\n".join(lines)

    def _links(self, parts: Sequence[Part]) -> str:
        """Each article once. A quoted one has been named already, so it is listed only for its link."""
        quoted = {part.passages[0].page for part in parts if isinstance(part, Quotation)}
        articles: dict[str, Passage] = {}
        for part in parts:
            for passage in part.passages if isinstance(part, Quotation | Prose) else ():
                if not passage.clause:
                    articles.setdefault(passage.url or passage.page, passage)
        listed = [passage for passage in articles.values() if passage.url or passage.page not in quoted]
        if len(articles) == len(listed) == 1 and listed[0].page in quoted:
            return self.say("article_link", url=listed[0].url)
        return "\n".join(map(self._link, listed))

    def _link(self, passage: Passage) -> str:
        return " ".join([self.say("article_source", title=passage.title), passage.url or ""]).rstrip()

    def _shown(self, value: object) -> object:
        match value:
            case Filled():
                return value.wording.filled(self.language, value.values)
            case Money():
                return self._money(value)
            case date():
                from babel.dates import format_date  # slow to import, and most replies have no date

                return format_date(value, "long", locale=self._locale)
            case Template():
                return self.text(value)
            case list():
                return format_list([str(self._shown(each)) for each in value], locale=self._locale)
            case tuple():
                return "\n".join(map(self.text, value))
        return "" if value is None else value

    def _money(self, money: Money) -> str:
        """With the currency's code, since "$" fits many, and with the decimals that the ledger uses."""
        pattern = "#,##0" + ("." + "0" * places if (places := decimals(money.currency)) else "")
        figure = format_decimal(from_minor(money.minor, money.currency), pattern, locale=self._locale)
        code_first = self._locale.currency_formats["standard"].pattern.startswith("¤")
        return f"{money.currency} {figure}" if code_first else f"{figure} {money.currency}"

    @property
    def _locale(self) -> Locale:
        return Locale.parse(language_file(self.language, "formats").get("locale", self.language))
