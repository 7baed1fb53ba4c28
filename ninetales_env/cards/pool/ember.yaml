# Ember, fire folk: they burn creatures and the enemy alike. Model-written.
version: 1
game: ninetales
races: [ember]
cards:
  - name: Cinder Imp
    race: ember
    type: creature
    preparation: 1
    attack: 2
    health: 1
    on_death: [{do: damage, amount: 1, to: them}]
  - name: Torch Runner
    race: ember
    type: creature
    preparation: 2
    attack: 2
    health: 2
    when_played: [{do: damage, amount: 1, to: them}]
  - name: Bellows Adept
    race: ember
    type: creature
    preparation: 2
    attack: 1
    health: 3
    after_spell: [{do: damage, amount: 1, to: them}]
  - name: Spark Juggler
    race: ember
    type: creature
    preparation: 3
    attack: 2
    health: 2
    when_played: [{do: damage, amount: 1, to: weakest_enemy}]
  - name: Kiln Guard
    race: ember
    type: creature
    preparation: 3
    attack: 2
    health: 3
    when_blocking: [{do: damage, amount: 1, to: foe}]
  - name: Blaze Dancer
    race: ember
    type: creature
    preparation: 4
    attack: 4
    health: 2
    when_attacking: [{do: damage, amount: 1, to: them}]
  - name: Ashmaw, the Last Coal
    race: ember
    type: creature
    legendary: true
    preparation: 6
    attack: 5
    health: 4
    when_attacking: [{do: damage, amount: 1, to: all_enemies}]
  - name: Flick of Flame
    race: ember
    type: quick_spell
    preparation: 1
    cast: [{do: damage, amount: 2, to: chosen_any}]
  - name: Backdraught
    race: ember
    type: quick_spell
    preparation: 3
    cast: [{do: damage, amount: 2, to: attacking_enemies}]
  - name: Fire Lance
    race: ember
    type: slow_spell
    preparation: 3
    cast: [{do: damage, amount: 4, to: chosen_any}]
  - name: Grass Fire
    race: ember
    type: slow_spell
    preparation: 2
    cast: [{do: damage, amount: 1, to: all_enemies}, {do: damage, amount: 1, to: them}]
  - name: Second Sunrise
    race: ember
    type: slow_spell
    legendary: true
    preparation: 6
    cast: [{do: damage, amount: 5, to: them}, {do: damage, amount: 1, to: all_enemies}]
