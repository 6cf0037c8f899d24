"""The steps of set-up and of a round."""
