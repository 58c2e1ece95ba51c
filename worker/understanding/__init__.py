"""Reads the whole ticket without an LLM, so that the gate never depends on what a model noticed."""
