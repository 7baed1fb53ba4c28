defaults:
  - quiet_hydra
  - game: ninelives
  - model: default
  - ppo: default
  - league: default
  - variation: default
  - coach: default
  - eval: default
  - _self_
  - experiment: null

run_dir: runs/${now:%Y-%m-%d_%H-%M-%S}
resume: null              # a run's folder, or a sweep's
config: null              # an earlier run's config.yaml, to run again
method: plain             # a policy network for ONNX; or lookahead, as experiment=lookahead sets it up
seed: 0
decisions: 22_000_000     # the length of the run, forced moves not counted
minutes: null             # a length in training time instead; such a run does not repeat exactly
init: null                # a shipped or exported policy to start from
network: null             # module:Class of your own, in place of model
network_args: {}          # its keyword arguments, such as +network_args.width=128
mmd:                      # magnetic mirror descent, as experiment=mmd sets it up
  magnet: 0.0             # on the KL divergence from the averaged weights
  proximal: 0.0           # on that from the policy that played the rollout
hooks: null               # module:Class of your own: a loss term, a shaped reward or a choice of opponents
hooks_args: {}            # its keyword arguments
opponent: null            # a bot or a list of bots to learn against, in place of self-play
variant: null             # mini: the small game, in place of cards, with the defaults in variants/
cards: null               # a card file
builtin_cards: true       # false: only that file
version: null             # of the observation; null: 2 if the cards or init need it, or else 1
decks: null               # null: random legal decks of all classes; held_out_lists; or one entry for each seat
yard_rules: null          # null: drawn for each game; or a list
device: auto              # auto, cpu or cuda
games_on: auto            # with the network on a GPU: cpu, cuda, or auto for the faster
compile: false            # on a GPU: torch.compile, which takes about a minute
graphs: true              # on a GPU: replay CUDA graphs
bf16: true                # on a GPU that has it
check_gpu: true           # first hold a GPU to the CPU's results, and go without whatever fails
threads: null             # null: up to 2; for the look-ahead games of a run on a GPU, all cores
rank_timeout: 900         # under torchrun: the seconds that a rank waits for another
checkpoint_seconds: 30
