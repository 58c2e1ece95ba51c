"""Setting up from the browser: what is done, the slow work, and the files that it is given."""
