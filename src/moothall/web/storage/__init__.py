"""The data folder, the two databases and their backups, which lie beneath every app."""
