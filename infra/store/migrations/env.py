"""Runs migrations inside the transaction that infra.store.migrate has opened and locked."""

from alembic import context

from infra.store.columns import metadata

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    transactional_ddl=True,
    render_as_batch=True,
)
context.run_migrations()
