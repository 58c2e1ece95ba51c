"""Turns a ruling into words."""
