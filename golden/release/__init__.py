"""Gates and records a release."""
