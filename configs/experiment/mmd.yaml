# @package _global_
# Magnetic mirror descent: self-play that is held near its last policy, and near a slow copy of itself.
mmd: {magnet: 0.5, proximal: 0.5}
league: {share: 0.0}
ppo: {averaging: 0.3}     # how slow the copy is
