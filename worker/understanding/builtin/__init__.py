"""The reader that needs no key. It is modest: what it is not sure of gets a question or a person."""
