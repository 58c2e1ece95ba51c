"""The kinds of action, a file each, and the mechanism that checks and runs them."""
