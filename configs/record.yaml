defaults:
  - quiet_hydra
  - game: ninelives       # or ninetales
  - _self_

agent: default            # in seat 0: a built-in bot, an exported policy's folder or module:Class
opponent: null            # in seat 1; null: another of the same
games: 1000
seed: 0
variant: null             # mini: the small game, in place of cards
cards: null               # a card file
builtin_cards: true       # false: only that file
decks: null               # null: random legal decks; held_out_lists; or one entry for each seat
yard_rules: []            # null: drawn for each game
skip_forced: false        # true: leave out the moves that were the only legal one
version: 1                # of the observation; 2 adds armour, granted abilities and the like
out: results/${now:%Y-%m-%d_%H-%M-%S}   # a folder, for games.parquet
