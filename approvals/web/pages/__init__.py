"""Each module's `router` is mounted behind sign-in and the CSRF check, and its `NAV` joins the menu."""

import importlib
import pkgutil
from dataclasses import dataclass
from types import ModuleType
from typing import Annotated

from fastapi import Query

from approvals.paging import LARGEST_ID

After = Annotated[int, Query(ge=0, le=LARGEST_ID)]
"""A list's cursor."""


@dataclass(frozen=True)
class NavEntry:
    label: str
    path: str
    order: int


def page_modules() -> list[ModuleType]:
    modules = [
        importlib.import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__)
    ]
    return [module for module in modules if hasattr(module, "router")]
