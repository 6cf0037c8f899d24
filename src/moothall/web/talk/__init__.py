"""Table talk, private threads between seats, and private notes."""
