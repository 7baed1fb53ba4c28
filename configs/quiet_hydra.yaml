# @package _global_
# Each command writes to a folder of its own, so Hydra makes none outside a sweep.
defaults:
  - override /hydra/job_logging: none
  - override /hydra/hydra_logging: none
  - _self_

hydra:
  output_subdir: null
  run:
    dir: .
  help:
    app_name: ninelives ${hydra.job.config_name}
    header: |
      ${hydra.help.app_name} [-m] [key=value ...]
      With -m and key=a,b it runs each combination, in a folder of its own.
      configs/${hydra.job.config_name}.yaml explains each key.
