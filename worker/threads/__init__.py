"""Writes to a thread: decisions, their later revisions, and pending records."""
