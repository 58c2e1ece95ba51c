"""What Stripe tells us unasked."""
