"""What the services share about the policy folder. The worker alone knows what its files mean."""
