defaults:
  - quiet_hydra
  - _self_

run_dir: ???
out: ${run_dir}/policy
