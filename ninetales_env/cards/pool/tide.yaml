# Tide, sea mages: they stun, send back and cancel, and gain from every spell. Model-written.
version: 1
game: ninetales
races: [tide]
cards:
  - name: Rockpool Pupil
    race: tide
    type: creature
    preparation: 1
    attack: 1
    health: 3
    after_spell: [{do: buff, attack: 1, to: self}]
  - name: Shell Sentry
    race: tide
    type: creature
    preparation: 2
    attack: 1
    health: 5
    when_blocking: [{do: heal, amount: 1, to: me}]
  - name: Fog Singer
    race: tide
    type: creature
    preparation: 2
    attack: 2
    health: 2
    when_played: [{do: stun, to: strongest_enemy}]
  - name: Pearl Diver
    race: tide
    type: creature
    preparation: 3
    attack: 2
    health: 2
    when_played: [{do: draw, amount: 1}]
  - name: Brine Sorcerer
    race: tide
    type: creature
    preparation: 4
    attack: 3
    health: 4
    after_spell: [{do: damage, amount: 1, to: random_enemy}]
  - name: Undertow Serpent
    race: tide
    type: creature
    preparation: 7
    attack: 3
    health: 3
    when_played: [{do: return_to_hand, to: strongest_enemy}]
  - name: Nerith, Keeper of Moons
    race: tide
    type: creature
    legendary: true
    preparation: 6
    attack: 4
    health: 6
    after_spell: [{do: draw, amount: 1}]
  - name: Hush of the Deep
    race: tide
    type: quick_spell
    preparation: 1
    cast: [{do: cancel}, {do: draw, amount: 1}]
  - name: Cold Current
    race: tide
    type: quick_spell
    preparation: 1
    cast: [{do: stun, to: chosen_enemy}, {do: draw, amount: 1}]
  - name: Swept Away
    race: tide
    type: quick_spell
    preparation: 2
    cast: [{do: return_to_hand, to: chosen_creature}]
  - name: Read the Shallows
    race: tide
    type: slow_spell
    preparation: 2
    cast: [{do: draw, amount: 2}, {do: gain_points, amount: 1}]
  - name: The Ninth Wave
    race: tide
    type: slow_spell
    legendary: true
    preparation: 7
    cast: [{do: return_to_hand, to: all_enemies}]
