"""The JSON API. Every route needs the token."""
