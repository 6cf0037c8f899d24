"""For the game master who stays on a forum: posts pasted in, and reports copied out."""
