"""Where articles come from: a folder, a sitemap or Zendesk Guide."""
