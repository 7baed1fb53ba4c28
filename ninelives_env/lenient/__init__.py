"""Reading the view of a game that has cards, words or moves which ours lacks."""
