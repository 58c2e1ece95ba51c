"""Learns from past tickets: examples for articles, proposed answers, and what was answered before."""
