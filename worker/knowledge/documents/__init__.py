"""Reads Markdown, MDX, HTML and text into one small tree. Nothing here knows of searching or of replies.

`markdown` gives HTML, in which each site builder's components stand under their roles. `elements` turns any
HTML into the `tree`, and `plain_text` words that for a mail.
"""
