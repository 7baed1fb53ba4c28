# Barrow, the restless dead: they profit from dying, and come back. Model-written.
version: 1
game: ninetales
races: [barrow]
cards:
  - name: Rattling Usher
    race: barrow
    type: creature
    preparation: 1
    attack: 2
    health: 1
    on_death: [{do: summon, card: Skeleton}]
  - name: Candle Widow
    race: barrow
    type: creature
    preparation: 2
    attack: 1
    health: 3
    after_friend_dies: [{do: damage, amount: 1, to: them}]
  - name: Spiteful Shade
    race: barrow
    type: creature
    preparation: 2
    attack: 2
    health: 1
    on_death: [{do: damage, amount: 2, to: random_enemy}]
  - name: Tomb Scribe
    race: barrow
    type: creature
    preparation: 2
    attack: 2
    health: 1
    on_death: [{do: draw, amount: 1}]
  - name: Marrow Glutton
    race: barrow
    type: creature
    preparation: 3
    attack: 2
    health: 3
    after_friend_dies: [{do: buff, attack: 1, to: self}]
  - name: Night Sexton
    race: barrow
    type: creature
    preparation: 4
    attack: 3
    health: 3
    when_played: [{do: recall, amount: 1}]
  - name: Ossuary Cart
    race: barrow
    type: creature
    preparation: 5
    attack: 3
    health: 4
    on_death: [{do: summon, card: Skeleton, amount: 2}]
  - name: Queen of Ash Urns
    race: barrow
    type: creature
    legendary: true
    preparation: 6
    attack: 4
    health: 5
    when_played: [{do: recall, amount: 1}]
    after_friend_dies: [{do: heal, amount: 1, to: me}]
  - name: Open the Mounds
    race: barrow
    type: slow_spell
    preparation: 2
    cast: [{do: recall, amount: 1}, {do: summon, card: Skeleton, amount: 2}]
  - name: Last Rites
    race: barrow
    type: slow_spell
    preparation: 4
    cast: [{do: destroy, to: chosen_enemy}]
  - name: Cold Fingers
    race: barrow
    type: quick_spell
    preparation: 1
    cast: [{do: buff, attack: -2, health: -1, to: chosen_enemy}, {do: bury, amount: 2}]
  - name: Roll Call of Bones
    race: barrow
    type: slow_spell
    legendary: true
    preparation: 5
    cast: [{do: damage, amount: fallen, to: them}, {do: summon, card: Skeleton, amount: 2}]
  - name: Skeleton
    race: barrow
    type: creature
    token: true
    attack: 1
    health: 1
