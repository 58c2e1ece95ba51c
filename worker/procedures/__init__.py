"""Procedures: actions and read-only answers that a team defines, and that its own API carries out."""
