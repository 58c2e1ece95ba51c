"""Finds reports of one fault, and gives their senders a person's notice and all-clear."""
