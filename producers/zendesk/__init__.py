"""The Zendesk channel: customers' comments in, notes and replies out."""
