# A change here, or to the cards or decks beside it, makes a new benchmark: raise `version`.
format: 1
name: standard
version: 1
cards: cards.yaml
opponents:
  - {bot: random}
  - {bot: greedy}
  - {bot: scripted}
  - {bot: mcts, share: 0.2}
anchor: greedy
conditions:
  - {name: starter, decks: starter, games: 400}
  - {name: held_out, decks: held_out, games: 400}
  - {name: lantern, decks: held_out, yard_rules: [lantern], games: 100}
  - {name: downpour, decks: held_out, yard_rules: [downpour], games: 100}
  - {name: dumpster, decks: held_out, yard_rules: [dumpster], games: 100}
  - {name: draught, decks: held_out, yard_rules: [draught], games: 100}
tactics: true
