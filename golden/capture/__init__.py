"""Turns a real ticket into a case."""
