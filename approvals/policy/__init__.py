"""Changing the policy folder from the settings pages."""
