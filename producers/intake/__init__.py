"""How a ticket gets into the store."""
