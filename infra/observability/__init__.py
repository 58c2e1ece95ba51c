"""Logs, metrics and status."""
