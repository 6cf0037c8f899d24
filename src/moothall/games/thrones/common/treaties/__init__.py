"""What any treaty between houses must reckon with."""
