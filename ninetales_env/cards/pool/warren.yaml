# Warren, burrowers: they fill the camp with Kits, and cheer them on. Model-written.
version: 1
game: ninetales
races: [warren]
cards:
  - name: Tunnel Scamp
    race: warren
    type: creature
    preparation: 1
    attack: 1
    health: 1
    when_played: [{do: summon, card: Kit}]
  - name: Den Mother
    race: warren
    type: creature
    preparation: 3
    attack: 2
    health: 3
    when_played: [{do: summon, card: Kit}]
  - name: Turnip Sergeant
    race: warren
    type: creature
    preparation: 3
    attack: 2
    health: 2
    when_played:
      - {do: buff, attack: 1, to: random_friend}
      - {do: buff, health: 1, to: random_friend}
  - name: Door Warden
    race: warren
    type: creature
    preparation: 2
    attack: 1
    health: 4
    when_blocking: [{do: summon, card: Kit}]
  - name: Acorn Slinger
    race: warren
    type: creature
    preparation: 4
    attack: 2
    health: 2
    when_played: [{do: damage, amount: friends, to: random_enemy}]
  - name: Drum Thumper
    race: warren
    type: creature
    preparation: 5
    attack: 2
    health: 4
    when_attacking: [{do: buff, attack: 1, to: attacking_friends, until: end_of_turn}]
  - name: Cousins from the Hill
    race: warren
    type: creature
    preparation: 5
    attack: 3
    health: 3
    when_played: [{do: summon, card: Kit, amount: 2}]
  - name: Old King Burrowbeard
    race: warren
    type: creature
    legendary: true
    preparation: 6
    attack: 4
    health: 6
    at_turn_start: [{do: summon, card: Kit}]
  - name: New Litter
    race: warren
    type: slow_spell
    preparation: 3
    cast: [{do: summon, card: Kit, amount: 3}]
  - name: Out of the Ground
    race: warren
    type: quick_spell
    preparation: 1
    cast: [{do: summon, card: Kit, amount: 2}]
  - name: Pile On
    race: warren
    type: quick_spell
    preparation: 2
    cast: [{do: damage, amount: friends, to: chosen_enemy}]
  - name: Harvest Feast
    race: warren
    type: slow_spell
    legendary: true
    preparation: 4
    cast: [{do: buff, attack: 1, health: 1, to: all_friends}]
  - name: Kit
    race: warren
    type: creature
    token: true
    attack: 1
    health: 1
