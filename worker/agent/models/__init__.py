"""The built-in model and the LLMs, behind one small interface."""
