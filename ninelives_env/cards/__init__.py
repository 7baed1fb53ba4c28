"""Cards and decks as data: reading, checking and compiling them."""
