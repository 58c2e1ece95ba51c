"""Runs cases through the real services, and sums the results up."""
