"""Hands results to other tools."""
