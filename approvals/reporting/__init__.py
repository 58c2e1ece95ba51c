"""What happened: the audit log and the trends."""
