"""What `init` puts into a policy folder."""

from dataclasses import dataclass

from infra.contracts.money import from_minor, to_minor
from infra.policy.company import sign_off_of
from infra.policy.editor import Folder
from infra.policy.files import WORDING_FILE
from infra.policy.values import Key, values_in, with_values
from worker.policy.folder import read_texts, sample_policy_path, with_templates
from worker.text.amounts import find_sums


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


def with_answers(
    folder: Folder, company: str | None, limit: Limit | None, days: int | None
) -> dict[str, str]:
    """The files that the answers change. What is not given stays as it is."""
    file, text = folder.rules_file, folder.texts.get(folder.rules_file, "")
    values: dict[Key, object] = {} if days is None else {("rules", "window_days"): days}
    if limit:
        rules, amount = values_in(file, text).get("rules"), from_minor(limit.minor, limit.currency)
        rules = rules if isinstance(rules, dict) else {}
        limits = rules.get("approval_limit")
        # The only limit is replaced, whatever its currency. One of several leaves the others alone.
        if isinstance(limits, dict) and len(limits) > 1:
            values["rules", "approval_limit", limit.currency] = amount
            if "unreviewed_limit" in rules and limit.currency not in limits:
                values["rules", "unreviewed_limit", limit.currency] = 5 * amount
        else:
            values["rules", "approval_limit"] = {limit.currency: amount}
            if limit.currency not in rules.get("unreviewed_limit", ()):
                values["rules", "unreviewed_limit"] = None
    texts = {file: with_values(file, text, values)}
    if company is not None:
        wording = folder.texts.get(WORDING_FILE, "")
        texts[WORDING_FILE] = with_values(WORDING_FILE, wording, {("sign_off",): sign_off_of(company)})
    return {name: text for name, text in texts.items() if text != folder.texts.get(name, "")}


def sample_files() -> dict[str, str]:
    return with_templates(read_texts(sample_policy_path()), "en", "zh")
