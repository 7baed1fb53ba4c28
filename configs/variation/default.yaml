cards: 400                # perturbed and generated cards beside the pool; 0 for none
share: 0.5                # of decks, which hold some of them. Decks named in `decks` never do.
renew_every: null         # updates, after which new cards take their place; null: never
grammar: null             # of the generated cards: basic or whole; null: whole if the pool goes beyond basic
