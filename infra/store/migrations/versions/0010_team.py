"""Roles, single sign-on, the status of a report, and full-text search."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

_INDEX_AGAIN = "UPDATE search_entries SET words = NULL WHERE thread_id = NEW.thread_id"
_TRIGGERS = {
    "search_new_decision": (
        "INSERT ON decisions",
        "INSERT INTO search_entries (decision_id, thread_id) VALUES (NEW.id, NEW.thread_id)",
    ),
    "search_changed_decision": ("UPDATE ON decisions", _INDEX_AGAIN),
    "search_changed_ticket": ("UPDATE ON tickets", _INDEX_AGAIN),
    "search_settled_record": ("UPDATE OF reviewer ON approvals", _INDEX_AGAIN),
    "search_paid_refund": ("UPDATE OF payment_reference, billing_ids ON refunds", _INDEX_AGAIN),
    "search_new_note": ("INSERT ON thread_notes", _INDEX_AGAIN),
    "search_changed_note": ("UPDATE ON thread_notes", _INDEX_AGAIN),
}
_REMOVE = (
    "INSERT INTO search_index (search_index, rowid, words) "
    "SELECT 'delete', OLD.decision_id, OLD.words WHERE OLD.words IS NOT NULL;"
)
_ADD = (
    "INSERT INTO search_index (rowid, words) SELECT NEW.decision_id, NEW.words WHERE NEW.words IS NOT NULL;"
)
_FTS5 = (
    "CREATE VIRTUAL TABLE search_index USING fts5(words, content=search_entries, "
    "content_rowid=decision_id, tokenize=ascii, detail=none, columnsize=0)",
    f"CREATE TRIGGER search_index_update AFTER UPDATE ON search_entries BEGIN {_REMOVE} {_ADD} END",
    f"CREATE TRIGGER search_index_delete AFTER DELETE ON search_entries BEGIN {_REMOVE} END",
)
_GIN = (
    "CREATE INDEX search_index ON search_entries USING gin (array_to_tsvector(string_to_array(words, ' '))) "
    "WITH (gin_pending_list_limit = 256)",
)


def upgrade() -> None:
    # Whoever had an account could do everything, and still can.
    op.add_column("reviewers", sa.Column("role", sa.Text(), nullable=False, server_default="admin"))
    op.add_column("reviewers", sa.Column("ceilings", sa.JSON(), nullable=False, server_default="{}"))
    op.add_column("reviewers", sa.Column("identity", sa.Text()))
    op.create_index(op.f("ix_reviewers_identity"), "reviewers", ["identity"], unique=True)
    op.add_column("reports", sa.Column("status", sa.Text(), nullable=False, server_default="open"))

    op.create_table(
        "search_entries",
        sa.Column("decision_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), autoincrement=False),
        sa.Column("thread_id", sa.Text(), nullable=False),
        sa.Column("words", sa.Text()),
        sa.PrimaryKeyConstraint("decision_id", name=op.f("pk_search_entries")),
    )
    op.execute("INSERT INTO search_entries (decision_id, thread_id) SELECT id, thread_id FROM decisions")
    op.create_index(op.f("ix_search_entries_thread_id"), "search_entries", ["thread_id"])
    op.create_index(op.f("ix_refunds_thread_id"), "refunds", ["thread_id"])
    waiting = sa.text("words IS NULL")
    op.create_index(
        "entries_to_index", "search_entries", ["decision_id"], sqlite_where=waiting, postgresql_where=waiting
    )
    on_sqlite = op.get_bind().dialect.name == "sqlite"
    for statement in _FTS5 if on_sqlite else _GIN:
        op.execute(statement)
    for name, (event, action) in _TRIGGERS.items():
        if on_sqlite:
            op.execute(f"CREATE TRIGGER {name} AFTER {event} BEGIN {action}; END")
        else:
            body = f"BEGIN {action}; RETURN NULL; END"
            op.execute(f"CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql AS $$ {body} $$")
            op.execute(f"CREATE TRIGGER {name} AFTER {event} FOR EACH ROW EXECUTE FUNCTION {name}()")
