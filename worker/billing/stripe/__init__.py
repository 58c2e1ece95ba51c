"""Live Stripe: looking orders up, and paying and following refunds."""
