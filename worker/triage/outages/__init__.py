"""Finds the reports of one fault, and puts them into a group."""
