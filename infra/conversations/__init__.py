"""The log: every message of a thread, by the customer, by us or by staff, from any channel."""
