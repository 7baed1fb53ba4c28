# Crag, mountain giants: slow to prepare, huge, and they Smash. Model-written.
version: 1
game: ninetales
races: [crag]
cards:
  - name: Pebble Tosser
    race: crag
    type: creature
    preparation: 1
    attack: 1
    health: 3
  - name: Scree Runner
    race: crag
    type: creature
    preparation: 2
    attack: 3
    health: 1
    keywords: [smash]
  - name: Cairn Keeper
    race: crag
    type: creature
    preparation: 2
    attack: 1
    health: 4
    when_blocking: [{do: buff, attack: 2, to: self, until: end_of_turn}]
  - name: Quarry Brute
    race: crag
    type: creature
    preparation: 4
    attack: 4
    health: 2
    keywords: [smash]
  - name: Ridge Caller
    race: crag
    type: creature
    preparation: 4
    attack: 2
    health: 4
    when_played: [{do: damage, amount: level, to: strongest_enemy}]
  - name: Granite Ram
    race: crag
    type: creature
    preparation: 6
    attack: 5
    health: 5
    keywords: [smash]
  - name: Sleeping Foothill
    race: crag
    type: creature
    preparation: 8
    attack: 7
    health: 7
    keywords: [smash]
  - name: Orrun, the Summit
    race: crag
    type: creature
    legendary: true
    preparation: 9
    attack: 8
    health: 8
    keywords: [smash]
    when_played: [{do: damage, amount: 2, to: all_enemies}]
  - name: Raise the Ground
    race: crag
    type: slow_spell
    preparation: 3
    cast: [{do: gain_levels, amount: 1}]
  - name: Rockfall
    race: crag
    type: slow_spell
    preparation: 3
    cast: [{do: damage, amount: 5, to: chosen_enemy}]
  - name: Giant's Shove
    race: crag
    type: quick_spell
    preparation: 1
    cast:
      - {do: buff, attack: 2, health: 1, to: chosen_friend}
      - {do: give, keyword: smash, to: chosen_friend}
  - name: The Mountain Turns
    race: crag
    type: slow_spell
    legendary: true
    preparation: 5
    cast: [{do: damage, amount: 3, to: all_enemies}]
