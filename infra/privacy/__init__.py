"""Masking, erasure and retention."""
