defaults:
  - quiet_hydra
  - _self_

run_dir: ???
out: ${run_dir}/policy
network: null             # the run's module:Class, if it trained a network of your own
