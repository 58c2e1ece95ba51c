"""Reads a request for money back: its clauses, what they name, and what else could change that."""
