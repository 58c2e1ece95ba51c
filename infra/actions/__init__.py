"""Actions: what waits for consent and then happens once. What each kind does is in worker/actions."""
