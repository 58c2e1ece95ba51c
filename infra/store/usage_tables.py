"""What recent model calls cost. A row names a job, never a customer, so erasure leaves the budget spent."""

from sqlalchemy import BigInteger, Column, Integer, Table, Text

from infra.store.columns import metadata

model_usage = Table(
    "model_usage",
    metadata,
    Column("day", Text, primary_key=True),  # YYYY-MM-DD, in UTC
    Column("job_id", BigInteger, primary_key=True, index=True),
    Column("attempt", Integer, primary_key=True),
    Column("calls", Integer, nullable=False),
    Column("input_tokens", BigInteger, nullable=False),
    Column("output_tokens", BigInteger, nullable=False),
)
