"""What happened: the dashboard's figures, search, reports, parked input and the audit log."""
