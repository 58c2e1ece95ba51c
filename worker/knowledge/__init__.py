"""The help centre: importing it, searching it, and knowing when it answers."""
