"""Looking back: what somebody has missed, all that they secretly know, and the replay."""
