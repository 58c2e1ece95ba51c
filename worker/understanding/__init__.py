"""Reads a message: a floor that always runs and only stops things, and one reader, built in or an LLM."""
