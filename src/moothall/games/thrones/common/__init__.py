"""What several modules share. The base game imports none of it."""
