"""The server: a Django site that can host any installed game, and names none."""
