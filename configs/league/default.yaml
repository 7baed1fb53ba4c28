share: 0.2                # of games, played against a past self
size: 8                   # past selves kept; the weakest makes room
add_every: 20             # updates
switch_every: 4           # updates
