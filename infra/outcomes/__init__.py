"""Whether each conversation was helped: one row for each, worked out from its log."""
