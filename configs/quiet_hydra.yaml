# @package _global_
# Each command writes to a folder of its own, so Hydra makes none.
defaults:
  - override /hydra/job_logging: none
  - override /hydra/hydra_logging: none
  - _self_

hydra:
  output_subdir: null
  run:
    dir: .
