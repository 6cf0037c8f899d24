"""House rules and optional rules, one file or folder each."""
