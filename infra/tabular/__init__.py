"""Reading CSV, xlsx and JSON files as people save them. What is ambiguous is refused, never guessed."""
