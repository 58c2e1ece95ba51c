"""A web address in running text."""

import re

# Chinese puts no space after one, so full-width punctuation ends it too.
LINK = re.compile(r"(?i:https?)://[^\s<>\"'()\[\]\u3000-\u303f\uff01-\uff65]+(?<![.,;:!?*])")
