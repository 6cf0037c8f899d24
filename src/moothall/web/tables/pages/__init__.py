"""The pages that lead to a game: the lobby, a new table, its invites and its waiting room."""
