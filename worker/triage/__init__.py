"""One ticket's five steps. Start at `steps.py`."""
