"""What a reviewer's verdict does, and the revision that follows it."""
