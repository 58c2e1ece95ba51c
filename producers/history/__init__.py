"""Reads past tickets and canned replies from exports, mailboxes and Zendesk."""
