"""What a reviewer does with a record or a draft."""
