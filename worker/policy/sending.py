"""sending.yaml: which replies go out unread."""

from infra.auto_send import read_pairs
from infra.policy.mistakes import LocatedYaml, PolicyInvalid


def read_auto_send(located: LocatedYaml) -> str | None:
    """The entries, as the environment would give them. None if the file does not say."""
    if unknown := sorted(located.values.keys() - {"auto_send"}):
        raise PolicyInvalid(
            located.mistake((unknown[0],), f"unknown setting {unknown[0]}: expected auto_send")
        )
    if (given := located.values.get("auto_send")) is None:
        return None
    entries = [str(each) for each in given] if isinstance(given, list) else [str(given)]
    for number, entry in enumerate(entries):
        try:
            read_pairs(entry)
        except ValueError as error:
            raise PolicyInvalid(located.mistake(("auto_send", str(number)), f"auto_send {error}")) from None
    return ",".join(entries)
