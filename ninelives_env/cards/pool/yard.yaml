# Yard goes wide, and is paid for it with Gathering.
cards:
  - name: Sandbox Rascal
    class: yard
    type: minion
    cost: 1
    attack: 2
    health: 2
    purrcry: [{do: buff, attack: 2, health: 1, to: self, if: gathering}]
  - name: Lookout Kit
    class: yard
    type: minion
    cost: 1
    attack: 1
    health: 2
    farewell: [{do: summon, card: Yard Tough}]
  - name: Gutter Scout
    class: yard
    type: minion
    cost: 2
    attack: 3
    health: 2
    keywords: [rush]
    purrcry: [{do: summon, card: Kitten, if: gathering}]
  - name: Big Sister
    class: yard
    type: minion
    cost: 2
    attack: 2
    health: 4
    purrcry: [{do: summon, card: Kitten}]
  - name: Fence Choirboy
    class: yard
    type: minion
    cost: 2
    attack: 2
    health: 5
    keywords: [neighbours]
  - name: Swing-Set Bully
    class: yard
    type: minion
    cost: 3
    attack: 3
    health: 4
    purrcry: [{do: damage, amount: 3, to: chosen_enemy, if: gathering}]
  - name: Scrap Sharer
    class: yard
    type: minion
    cost: 3
    attack: 3
    health: 5
    purrcry: [{do: buff, attack: 1, health: 1, to: adjacent_friends}]
  - name: Yard Crier
    class: yard
    type: minion
    cost: 3
    attack: 3
    health: 6
    purrcry: [{do: draw, amount: 1, if: gathering}]
  - name: Mother of Six
    class: yard
    type: minion
    cost: 4
    attack: 3
    health: 5
    purrcry:
      - {do: summon, card: Kitten, amount: 2}
      - {do: buff, attack: 0, health: 1, to: all_friends}
  - name: Washing-Line Captain
    class: yard
    type: minion
    cost: 4
    attack: 3
    health: 5
    keywords: [neighbours]
    purrcry: [{do: give, keyword: rush, to: self, if: gathering}]
  - name: Pigeon Raider
    class: yard
    type: minion
    cost: 4
    attack: 5
    health: 6
    purrcry: [{do: give, keyword: nine_lives, to: self, if: gathering}]
  - name: Ginger Ringleader
    class: yard
    type: minion
    cost: 5
    attack: 3
    health: 4
    purrcry: [{do: buff, attack: 1, health: 1, to: all_friends, if: gathering}]
  - name: Barsik the Bold
    class: yard
    type: minion
    cost: 6
    attack: 6
    health: 8
    keywords: [neighbours]
    purrcry: [{do: summon, card: Yard Tough, amount: 2}]
  - name: Here, Kitty
    class: yard
    type: spell
    cost: 1
    keywords: [echo]
    cast: [{do: summon, card: Yard Tough, to: chosen_empty_lane}]
  - name: Pile On
    class: yard
    type: spell
    cost: 1
    cast:
      - {do: damage, amount: 2, to: chosen_enemy}
      - {do: damage, amount: 3, to: chosen_enemy, if: gathering}
  - name: Dinner Call
    class: yard
    type: spell
    cost: 1
    cast:
      - {do: draw, amount: 1}
      - {do: draw, amount: 1, if: gathering}
      - {do: heal, amount: 2, to: my_owner}
  - name: March Serenade
    class: yard
    type: spell
    cost: 1
    cast: [{do: buff, attack: 2, to: all_friends, until: end_of_turn}]
  - name: Shared Sausage
    class: yard
    type: spell
    cost: 3
    cast:
      - {do: buff, attack: 1, health: 1, to: all_friends}
      - {do: heal, amount: 3, to: my_owner, if: gathering}
  - name: The Whole Gang
    class: yard
    type: spell
    cost: 4
    cast:
      - {do: summon, card: Yard Tough, amount: 3}
      - {do: buff, attack: 1, health: 0, to: all_friends}
  - name: Friends in the Bushes
    class: yard
    type: trap
    cost: 1
    when: bell
    fire:
      - {do: summon, card: Yard Tough}
      - {do: summon, card: Kitten}
  - name: Yard Tough
    class: yard
    type: minion
    cost: 2
    attack: 2
    health: 3
    token: true
