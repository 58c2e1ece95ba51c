"""What changes another system: running an action, and paying a refund."""
