"""What a case is, and the cases that ship."""
