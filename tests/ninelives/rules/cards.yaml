# Plain cards for the rule tests, so that rebalancing the built-in pool breaks none of them.
cards:
  # Bodies
  - {name: Filler, type: minion, cost: 1, attack: 1, health: 1}
  - {name: Runt, type: minion, cost: 1, attack: 1, health: 1}
  - {name: Cat, type: minion, cost: 2, attack: 2, health: 3}
  - {name: Ox, type: minion, cost: 5, attack: 5, health: 9}
  - {name: Wall, type: minion, cost: 1, attack: 0, health: 5}
  - {name: Yard Cat, class: yard, type: minion, cost: 1, attack: 1, health: 1}
  - {name: Robo Cat, class: robo, type: minion, cost: 1, attack: 1, health: 1}
  - {name: Basement Cat, class: basement, type: minion, cost: 1, attack: 1, health: 1}
  - {name: Moon Cat, class: moon, type: minion, cost: 1, attack: 1, health: 1}

  # Keywords
  - {name: Rusher, type: minion, cost: 1, attack: 2, health: 2, keywords: [rush]}
  - {name: Clawer, type: minion, cost: 1, attack: 2, health: 4, keywords: [claws]}
  - {name: Survivor, type: minion, cost: 1, attack: 2, health: 2, keywords: [nine_lives]}
  - {name: Neighbour, type: minion, cost: 1, attack: 0, health: 3, keywords: [neighbours]}
  - name: Charger
    type: minion
    cost: 1
    attack: 1
    health: 1
    keywords: [charge]
    purrcry: [{do: damage, amount: 1, to: enemy_owner}]

  # Purrcries
  - {name: Drawer, type: minion, cost: 1, attack: 1, health: 1, purrcry: [{do: draw}]}
  - name: Spitter
    type: minion
    cost: 1
    attack: 1
    health: 1
    purrcry: [{do: draw}, {do: damage, amount: 2, to: chosen_minion}]
  - name: Gatherer
    type: minion
    cost: 1
    attack: 1
    health: 1
    purrcry:
      - {do: summon, card: Kitten}
      - {do: buff, attack: 2, health: 2, to: self, if: gathering}
    farewell: [{do: draw, if: gathering}]
  - name: Gathering Spitter
    type: minion
    cost: 1
    attack: 1
    health: 1
    purrcry: [{do: damage, amount: 2, to: chosen_enemy, if: gathering}]
  - name: Pusher
    type: minion
    cost: 1
    attack: 1
    health: 1
    purrcry: [{do: damage, amount: 2, to: opposite}]
  - name: Rallier
    type: minion
    cost: 1
    attack: 1
    health: 1
    purrcry: [{do: buff, attack: 1, health: 1, to: all_friends}]
  - name: Quaker
    type: minion
    cost: 1
    attack: 1
    health: 3
    purrcry: [{do: damage, amount: 1, to: all_minions}]
  - name: Clumsy
    type: minion
    cost: 1
    attack: 1
    health: 1
    purrcry: [{do: damage, amount: 1, to: self}]
  - name: Lamplighter
    type: minion
    cost: 1
    attack: 1
    health: 1
    purrcry:
      - {do: buff, health: 1, to: self, if: lit}
      - {do: move_light, to: chosen_lane}
      - {do: buff, attack: 1, to: self, if: lit}
  - name: Vanisher
    type: minion
    cost: 1
    attack: 1
    health: 1
    purrcry: [{do: destroy, to: self}, {do: buff, attack: 3, to: self}]
    farewell: [{do: summon, card: Cat}]

  # Farewell Gifts
  - {name: Giver, type: minion, cost: 1, attack: 1, health: 1, farewell: [{do: draw}]}
  - name: Double Giver
    type: minion
    cost: 1
    attack: 1
    health: 1
    farewell: [{do: draw, amount: 2}]
  - name: Bomb
    type: minion
    cost: 1
    attack: 1
    health: 1
    farewell: [{do: damage, amount: 2, to: enemy_owner}]
  - name: Nesting Bomb
    type: minion
    cost: 1
    attack: 1
    health: 1
    farewell: [{do: damage, amount: 2, to: enemy_owner}, {do: summon, card: Cat}]
  - name: Grenade
    type: minion
    cost: 1
    attack: 1
    health: 1
    farewell: [{do: damage, amount: 1, to: all_minions}, {do: summon, card: Wall}]
  - name: Cat Egg
    type: minion
    cost: 1
    attack: 1
    health: 1
    farewell: [{do: summon, card: Cat}]
  - name: Ox Egg
    type: minion
    cost: 1
    attack: 1
    health: 1
    farewell: [{do: summon, card: Ox}]
  - name: Kitten Egg
    type: minion
    cost: 1
    attack: 1
    health: 1
    farewell: [{do: summon, card: Kitten, amount: 2}]
  - name: Avenger
    type: minion
    cost: 1
    attack: 1
    health: 1
    farewell: [{do: damage, amount: 2, to: opposite}, {do: draw, if: lit}]
  - name: Vain Egg
    type: minion
    cost: 1
    attack: 1
    health: 1
    farewell: [{do: summon, card: Cat}, {do: buff, attack: 3, to: self}]
  - name: Mourner
    type: minion
    cost: 1
    attack: 1
    health: 1
    farewell: [{do: damage, amount: wake, to: enemy_owner}]
  - name: Nurse
    type: minion
    cost: 1
    attack: 1
    health: 1
    farewell: [{do: heal, amount: 5, to: my_owner}]
  - name: Gambler
    type: minion
    cost: 1
    attack: 1
    health: 1
    farewell: [{do: damage, amount: 9, to: random_enemy}]
  - name: Grave Digger
    type: minion
    cost: 1
    attack: 1
    health: 1
    farewell: [{do: dig, source: fallen}]
  - name: Scavenger
    type: minion
    cost: 1
    attack: 1
    health: 1
    farewell: [{do: dig, source: dump}]

  # Spells
  - {name: Zap, type: spell, cost: 1, cast: [{do: damage, amount: 2, to: chosen_any}]}
  - {name: Tickle, type: spell, cost: 1, cast: [{do: damage, amount: 0, to: chosen_any}]}
  - {name: Mend, type: spell, cost: 1, cast: [{do: heal, amount: 4, to: chosen_any}]}
  - {name: Doom, type: spell, cost: 1, cast: [{do: destroy, to: chosen_minion}]}
  - {name: Bounce, type: spell, cost: 1, cast: [{do: return_to_hand, to: chosen_enemy}]}
  - {name: Quake, type: spell, cost: 1, cast: [{do: damage, amount: 1, to: all_minions}]}
  - {name: Hail, type: spell, cost: 1, cast: [{do: damage, amount: 1, to: all_enemies}]}
  - {name: Stray Shot, type: spell, cost: 1, cast: [{do: damage, amount: 1, to: random_enemy}]}
  - {name: Grow, type: spell, cost: 1, cast: [{do: buff, attack: 1, health: 2, to: chosen_friend}]}
  - name: Shrink
    type: spell
    cost: 1
    cast: [{do: buff, attack: -3, health: -2, to: chosen_minion}]
  - name: Fury
    type: spell
    cost: 1
    cast: [{do: buff, attack: 3, to: chosen_minion, until: end_of_turn}]
  - name: Daze
    type: spell
    cost: 1
    cast: [{do: buff, attack: -3, to: chosen_minion, until: end_of_turn}]
  - {name: Hurry, type: spell, cost: 1, cast: [{do: give, keyword: rush, to: chosen_friend}]}
  - {name: Study, type: spell, cost: 1, cast: [{do: draw, amount: 2}]}
  - {name: Litter, type: spell, cost: 1, cast: [{do: summon, card: Kitten, amount: 2}]}
  - {name: Call Drawer, type: spell, cost: 1, cast: [{do: summon, card: Drawer}]}
  - name: Crowded Litter
    type: spell
    cost: 1
    cast: [{do: summon, card: Cat}, {do: summon, card: Kitten, amount: 2, to: chosen_empty_lane}]
  - name: Aimed Litter
    type: spell
    cost: 1
    cast: [{do: summon, card: Kitten, amount: 3, to: chosen_empty_lane}]
  - name: Part
    type: spell
    cost: 1
    cast: [{do: spare_part, attack: 1, health: 2, to: chosen_empty_lane}]
  - name: Late Part
    type: spell
    cost: 1
    cast:
      - {do: summon, card: Kitten}
      - {do: spare_part, attack: 1, health: 2, to: chosen_empty_lane}
  - {name: Shine, type: spell, cost: 1, cast: [{do: move_light, to: chosen_lane}]}
  - {name: Vigil, type: spell, cost: 1, cast: [{do: add_wake, amount: 4}]}
  - name: Grief
    type: spell
    cost: 1
    cast:
      - {do: destroy, to: chosen_friend}
      - {do: damage, amount: wake, to: enemy_owner}
      - {do: draw, if: {wake: 3}}
  - name: Double Zap
    type: spell
    cost: 1
    cast: [{do: damage, amount: 2, to: chosen_any}, {do: damage, amount: 2, to: chosen_any}]
  - name: Zap and Draw
    type: spell
    cost: 1
    cast: [{do: damage, amount: 2, to: chosen_any}, {do: draw}]
  - name: Gathering Zap
    type: spell
    cost: 1
    cast: [{do: damage, amount: 2, to: chosen_enemy, if: gathering}]
  - name: Muster
    type: spell
    cost: 1
    cast: [{do: summon, card: Kitten}, {do: draw, if: gathering}]
  - name: Laneless Spell
    type: spell
    cost: 1
    cast: [{do: destroy, to: self}, {do: destroy, to: opposite}, {do: draw, if: lit}]
  - name: Echo Zap
    type: spell
    cost: 1
    keywords: [echo]
    cast: [{do: damage, amount: 2, to: chosen_any}]
  - {name: Echo Study, type: spell, cost: 1, keywords: [echo], cast: [{do: draw}]}
  - name: Charge Zap
    type: spell
    cost: 1
    keywords: [charge]
    cast:
      - {do: damage, amount: 2, to: enemy_owner}
      - {do: damage, amount: 1, to: my_owner}
      - {do: draw}
  - name: Charge Echo
    type: spell
    cost: 1
    keywords: [charge, echo]
    cast: [{do: damage, amount: 1, to: enemy_owner}]
  - {name: Dig Dump, type: spell, cost: 0, cast: [{do: dig, source: dump}]}
  - {name: Dig Deck, type: spell, cost: 0, cast: [{do: dig, source: deck}]}
  - {name: Dig Enemy, type: spell, cost: 0, cast: [{do: dig, source: enemy_deck}]}
  - {name: Dig Fallen, type: spell, cost: 0, cast: [{do: dig, source: fallen}]}
  - {name: Dig Items, type: spell, cost: 0, cast: [{do: dig, source: items}]}

  # Traps
  - name: Snare
    type: trap
    cost: 1
    when: minion_played
    fire: [{do: damage, amount: 2, to: that_minion}]
  - name: Counter
    type: trap
    cost: 1
    when: spell_cast
    fire: [{do: cancel}, {do: draw}]
  - name: Spell Quake
    type: trap
    cost: 1
    when: spell_cast
    fire: [{do: damage, amount: 1, to: all_minions}]
  - name: Bell Hail
    type: trap
    cost: 1
    when: bell
    fire: [{do: damage, amount: 1, to: all_enemies}]
  - {name: Bell Wall, type: trap, cost: 1, when: bell, fire: [{do: summon, card: Wall}]}
  - {name: Bell Dig, type: trap, cost: 1, when: bell, fire: [{do: dig, source: dump}]}
  - name: Gathering Bell
    type: trap
    cost: 1
    when: bell
    fire: [{do: damage, amount: 4, to: enemy_owner, if: gathering}]
  - name: Laneless Trap
    type: trap
    cost: 1
    when: bell
    fire: [{do: destroy, to: self}, {do: destroy, to: opposite}, {do: add_wake, if: lit}]
  - name: Thorns
    type: trap
    cost: 1
    when: owner_hit
    fire: [{do: damage, amount: 2, to: that_minion}]
  - name: Bandage
    type: trap
    cost: 1
    when: owner_hit
    fire: [{do: heal, amount: 4, to: my_owner}]
  - name: Reprisal
    type: trap
    cost: 1
    when: owner_hit
    fire: [{do: damage, amount: 1, to: all_enemies}]
  - {name: Hit Wall, type: trap, cost: 1, when: owner_hit, fire: [{do: summon, card: Wall}]}
