"""What we would have done with the tickets that a team has already answered."""
