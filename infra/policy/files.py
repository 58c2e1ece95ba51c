"""The names of a policy folder's files, and which files count."""

from collections.abc import Mapping
from pathlib import Path

RULES_FILE = "pages/refund-v1.md"
"""In a new folder. Any page may hold the rules."""
WORDING_FILE = "templates/en.yaml"
ROUTING_FILE = "routing.yaml"
SENDING_FILE = "sending.yaml"
GUIDANCE_FILE = "guidance.md"
BOILERPLATE_FILE = "boilerplate.txt"
PROCEDURES_FOLDER = "procedures"

Changes = Mapping[str, str | None]
"""The new text of each file, by its path in the folder. None removes it."""


def policy_files(path: Path) -> list[Path]:
    pages = [
        file
        for file in path.rglob("*.md")
        if file.stem.upper() != "README" and not any(part[0] == "." for part in file.relative_to(path).parts)
    ]
    others = (
        "templates/*.yaml",
        f"{PROCEDURES_FOLDER}/[!.]*.y*ml",
        ROUTING_FILE,
        SENDING_FILE,
        BOILERPLATE_FILE,
    )
    return sorted([*pages, *(file for pattern in others for file in path.glob(pattern))])


def is_procedure_file(name: str) -> bool:
    return name.startswith(f"{PROCEDURES_FOLDER}/") and not name.endswith(".md")
