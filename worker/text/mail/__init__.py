"""Parts what a person wrote from what is around it: greetings, quotes, footers and automatic replies."""
