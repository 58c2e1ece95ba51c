"""Work that a real process does once and the tests would do thousands of times. Each result is the same.

Processes that the tests start take none of these shortcuts.
"""

from functools import cache, lru_cache
from pathlib import Path

import typer.testing
import yaml
from argon2 import PasswordHasher
from sqlalchemy.util import LRUCache

from approvals.access import passwords
from golden.running.scratch import empty_database
from infra.store import Store
from worker.text import encoder
from worker.understanding.classifier import loading


class _CompiledQueries(LRUCache):
    """SQLAlchemy's keys start with one engine's dialect. Here any engine on that kind of database will do."""

    def get(self, key, default=None):
        return super().get((key[0].name, *key[1:]), default)

    def __setitem__(self, key, compiled):
        super().__setitem__((key[0].name, *key[1:]), compiled)


def take_shortcuts():
    typer.testing._get_command = cache(typer.testing._get_command)
    yaml.compose = cache(yaml.compose)  # the policy's files
    passwords._HASHER = PasswordHasher(time_cost=1, memory_cost=64, parallelism=1)
    loading.unpack = lru_cache(2)(loading.unpack)  # the weights
    encoder._CACHED_TEXTS = 50_000
    queries, create, migrate = _CompiledQueries(3000), Store.__init__, Store._migrate

    def create_with_shared_queries(store, *arguments, **options):
        create(store, *arguments, **options)
        store.engine.update_execution_options(compiled_cache=queries)

    def migrate_by_copying(store):
        url = store.engine.url
        if url.get_backend_name() == "sqlite" and url.database and not Path(url.database).exists():
            Path(url.database).write_bytes(migrated)
        migrate(store)

    migrated = empty_database()
    Store.__init__, Store._migrate = create_with_shared_queries, migrate_by_copying
