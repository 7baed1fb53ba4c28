# A change here, or to the cards or decks beside it, makes a new benchmark: raise `version`.
format: 1
game: ninetales
name: standard
version: 1
cards: cards.yaml
opponents:
  - {bot: random}
  - {bot: greedy}
anchor: greedy
conditions:
  - {name: starter, decks: starter, games: 500}
  - {name: held_out, decks: held_out, games: 500}
