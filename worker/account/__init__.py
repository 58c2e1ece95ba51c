"""Answers about a customer's own account, filled from their billing records."""
