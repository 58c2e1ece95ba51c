"""Backing a store up, and restoring it."""
