defaults:
  - quiet_hydra
  - game: ninelives       # or ninetales
  - _self_

agent: default            # a built-in bot, an exported policy's folder or module:Class
opponent: null            # null: the suite's opponents, or else greedy
bots: null                # a list: a tournament of these, in place of agent and opponent
suite: null               # standard, a suite's folder, a campaign such as night_trek, or night_trek/3
games: null               # for each two bots, and even; null: as the suite says, or else 2000
seed: 0
variant: null             # mini: the small game, in place of cards
cards: null               # a card file
builtin_cards: true       # false: only that file
decks: null               # null: random legal decks; held_out_lists; a suite's set, with its cards; or one entry for each seat
yard_rules: []            # null: drawn for each deal
anchor: null              # the bot rated 0 Elo; null: the suite's, or greedy, or else the last

tactics: null             # true, false or only; null: as the suite says

sequential: false         # true: stop once it is decided whether agent is stronger than opponent
margin: 20                # the Elo by which a bot may lead and yet be found "not stronger"
error_rate: 0.05          # of each verdict

exploit: null             # find the best attack on the agent; both, scratch or own_weights also train some, and untrained none;
                          # exact: with a variant, work out the agent's exploitability
train: {}                 # their overrides, such as +train.experiment=gpu
attackers: null           # bots to try beside those; null: our strong ones, and search over each policy

workers: null             # null: all cores
move_seconds: 10          # limits on a module:Class bot
load_seconds: 60
replays: 0                # save this many games, from the first, of each match and condition
resume: true              # false: play again the games that out holds
out: results/${now:%Y-%m-%d_%H-%M-%S}
