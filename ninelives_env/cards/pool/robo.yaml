# Robo invests in lanes with Spare Parts, for minions that make the most of them.
cards:
  - name: Bolt Collector
    class: robo
    type: minion
    cost: 1
    attack: 1
    health: 3
    purrcry: [{do: spare_part, attack: 1, health: 1, to: chosen_empty_lane}]
  - name: Tin Kitten
    class: robo
    type: minion
    cost: 1
    attack: 2
    health: 3
    farewell: [{do: spare_part, attack: 1, health: 1, to: this_lane}]
  - name: Roller Cat
    class: robo
    type: minion
    cost: 2
    attack: 3
    health: 2
    keywords: [rush]
  - name: Solder Apprentice
    class: robo
    type: minion
    cost: 2
    attack: 2
    health: 4
    purrcry: [{do: spare_part, attack: 1, health: 1, to: chosen_empty_lane}]
  - name: Battery Sleeper
    class: robo
    type: minion
    cost: 2
    attack: 2
    health: 4
    keywords: [charge]
  - name: Fan-Blade Prototype
    class: robo
    type: minion
    cost: 3
    attack: 1
    health: 5
    keywords: [claws]
  - name: Toolbox Rummager
    class: robo
    type: minion
    cost: 3
    attack: 3
    health: 4
    purrcry: [{do: dig, source: items}]
  - name: Rust Bucket
    class: robo
    type: minion
    cost: 3
    attack: 4
    health: 5
    farewell: [{do: spare_part, attack: 2, health: 2, to: this_lane}]
  - name: Garage Foreman
    class: robo
    type: minion
    cost: 3
    attack: 3
    health: 4
    purrcry: [{do: spare_part, attack: 1, health: 1, to: all_empty_lanes}]
  - name: Backup Unit
    class: robo
    type: minion
    cost: 4
    attack: 5
    health: 6
    keywords: [nine_lives]
  - name: Mouse Factory
    class: robo
    type: minion
    cost: 4
    attack: 4
    health: 5
    purrcry: [{do: summon, card: Wind-up Mouse, to: chosen_empty_lane}]
    farewell: [{do: summon, card: Wind-up Mouse, to: this_lane}]
  - name: Vacuum Rider
    class: robo
    type: minion
    cost: 5
    attack: 1
    health: 6
    keywords: [rush, claws]
  - name: Welding Ace
    class: robo
    type: minion
    cost: 5
    attack: 6
    health: 7
    purrcry: [{do: damage, amount: 4, to: opposite}]
  - name: Workshop Colossus
    class: robo
    type: minion
    cost: 6
    attack: 6
    health: 7
    keywords: [rush]
    farewell: [{do: spare_part, attack: 2, health: 2, to: this_lane}]
  - name: Loose Screws
    class: robo
    type: spell
    cost: 1
    keywords: [echo]
    cast: [{do: spare_part, attack: 2, health: 2, to: chosen_empty_lane}]
  - name: Blueprints
    class: robo
    type: spell
    cost: 1
    cast:
      - {do: dig, source: deck}
      - {do: spare_part, attack: 1, health: 2, to: chosen_empty_lane}
  - name: Capacitor Jolt
    class: robo
    type: spell
    cost: 2
    keywords: [charge]
    cast: [{do: damage, amount: 2, to: chosen_any}]
  - name: Armour Plating
    class: robo
    type: spell
    cost: 2
    cast:
      - {do: spare_part, attack: 3, health: 3, to: chosen_empty_lane}
      - {do: draw, amount: 1}
  - name: Short Circuit
    class: robo
    type: spell
    cost: 4
    cast: [{do: damage, amount: 3, to: all_enemies}]
  - name: Live Wire
    class: robo
    type: trap
    cost: 1
    when: minion_played
    fire:
      - {do: damage, amount: 2, to: that_minion}
      - {do: spare_part, attack: 1, health: 1, to: all_empty_lanes}
