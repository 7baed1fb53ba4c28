# Basement spends its minions, and grows with Wake.
cards:
  - name: Coal-Chute Kitten
    class: basement
    type: minion
    cost: 2
    attack: 2
    health: 1
    farewell:
      - {do: draw, amount: 1}
      - {do: heal, amount: 1, to: my_owner}
  - name: Candle Bearer
    class: basement
    type: minion
    cost: 2
    attack: 2
    health: 3
    purrcry: [{do: add_wake, amount: 1}]
  - name: Boiler Wisp
    class: basement
    type: minion
    cost: 2
    attack: 2
    health: 2
    farewell: [{do: damage, amount: 3, to: random_enemy}]
  - name: Rat-King's Jester
    class: basement
    type: minion
    cost: 2
    attack: 2
    health: 1
    farewell: [{do: summon, card: Cellar Rat, to: this_lane}]
  - name: Quiet Mourner
    class: basement
    type: minion
    cost: 2
    attack: 2
    health: 4
    purrcry: [{do: buff, attack: 1, health: 1, to: self, if: {wake: 3}}]
  - name: Bone Sorter
    class: basement
    type: minion
    cost: 3
    attack: 3
    health: 4
    purrcry: [{do: dig, source: fallen}]
  - name: Pipe Knocker
    class: basement
    type: minion
    cost: 3
    attack: 3
    health: 4
    farewell:
      - {do: damage, amount: 2, to: enemy_owner}
      - {do: add_wake, amount: 1}
  - name: Hungry Lodger
    class: basement
    type: minion
    cost: 2
    attack: 4
    health: 4
    purrcry: [{do: destroy, to: chosen_friend}]
  - name: Rat Nest
    class: basement
    type: minion
    cost: 4
    attack: 2
    health: 5
    farewell: [{do: summon, card: Cellar Rat, amount: 2}]
  - name: Pickle-Jar Spectre
    class: basement
    type: minion
    cost: 4
    attack: 4
    health: 3
    keywords: [nine_lives]
    purrcry: [{do: give, keyword: rush, to: self, if: {wake: 6}}]
  - name: Damp Stalker
    class: basement
    type: minion
    cost: 4
    attack: 5
    health: 5
    purrcry: [{do: damage, amount: 3, to: opposite, if: {wake: 4}}]
  - name: Keeper of Names
    class: basement
    type: minion
    cost: 5
    attack: 3
    health: 4
    purrcry: [{do: heal, amount: wake, to: my_owner}]
  - name: Thing Under the Stairs
    class: basement
    type: minion
    cost: 6
    attack: 2
    health: 3
    purrcry: [{do: buff, attack: wake, health: wake, to: self}]
  - name: Dusya Remembered
    class: basement
    type: minion
    cost: 6
    attack: 5
    health: 6
    farewell: [{do: summon, card: Ghost, amount: 3}]
  - name: Parting Scraps
    class: basement
    type: spell
    cost: 0
    cast:
      - {do: destroy, to: chosen_friend}
      - {do: draw, amount: 2}
      - {do: gain_purr, amount: 1}
  - name: Whisper in the Pipes
    class: basement
    type: spell
    cost: 0
    cast:
      - {do: dig, source: fallen}
      - {do: add_wake, amount: 1}
  - name: Rats in the Walls
    class: basement
    type: spell
    cost: 3
    keywords: [echo]
    cast: [{do: summon, card: Cellar Rat, amount: 2}]
  - name: Weight of the Departed
    class: basement
    type: spell
    cost: 2
    cast: [{do: damage, amount: wake, to: chosen_minion}]
  - name: Cellar Flood
    class: basement
    type: spell
    cost: 5
    cast: [{do: destroy, to: all_minions}]
  - name: Cold Breath
    class: basement
    type: trap
    cost: 1
    when: owner_hit
    fire:
      - {do: summon, card: Ghost}
      - {do: add_wake, amount: 1}
  - name: Cellar Rat
    class: basement
    type: minion
    cost: 1
    attack: 1
    health: 1
    token: true
