# Moon steers the light, and strikes from it at once.
cards:
  - name: Moth Watcher
    class: moon
    type: minion
    cost: 1
    attack: 0
    health: 1
    purrcry: [{do: buff, attack: 1, health: 1, to: self, if: lit}]
  - name: Lamplighter Kit
    class: moon
    type: minion
    cost: 2
    attack: 2
    health: 2
    purrcry: [{do: move_light, to: chosen_lane}]
  - name: Silver Prowler
    class: moon
    type: minion
    cost: 2
    attack: 2
    health: 2
  - name: Chimney Stargazer
    class: moon
    type: minion
    cost: 2
    attack: 1
    health: 2
    purrcry: [{do: draw, amount: 1, if: lit}]
  - name: Sleepwalker
    class: moon
    type: minion
    cost: 3
    attack: 0
    health: 2
    keywords: [charge]
  - name: Aerial Dancer
    class: moon
    type: minion
    cost: 3
    attack: 2
    health: 4
    purrcry: [{do: damage, amount: 2, to: opposite, if: lit}]
  - name: Beam Catcher
    class: moon
    type: minion
    cost: 3
    attack: 2
    health: 3
    purrcry:
      - {do: move_light, to: this_lane}
      - {do: give, keyword: rush, to: self}
  - name: Dream Reader
    class: moon
    type: minion
    cost: 3
    attack: 2
    health: 3
    purrcry: [{do: dig, source: enemy_deck, if: lit}]
  - name: Crescent Duellist
    class: moon
    type: minion
    cost: 4
    attack: 1
    health: 4
    keywords: [claws]
  - name: Attic Oracle
    class: moon
    type: minion
    cost: 4
    attack: 4
    health: 4
    purrcry: [{do: dig, source: dump, if: lit}]
  - name: Pale Huntress
    class: moon
    type: minion
    cost: 4
    attack: 4
    health: 3
    purrcry: [{do: give, keyword: nine_lives, to: self, if: lit}]
  - name: Tide Caller
    class: moon
    type: minion
    cost: 5
    attack: 3
    health: 5
    purrcry: [{do: damage, amount: 1, lit_bonus: 2, to: all_enemies}]
  - name: The Limping Moon
    class: moon
    type: minion
    cost: 5
    attack: 4
    health: 5
    purrcry:
      - {do: hold_light}
      - {do: damage, amount: 3, to: enemy_owner, if: lit}
  - name: Parting Clouds
    class: moon
    type: spell
    cost: 0
    cast:
      - {do: move_light, to: chosen_lane}
      - {do: draw, amount: 1}
  - name: Glint
    class: moon
    type: spell
    cost: 1
    keywords: [echo]
    cast: [{do: damage, amount: 1, lit_bonus: 2, to: chosen_minion}]
  - name: Silver Needle
    class: moon
    type: spell
    cost: 2
    cast: [{do: damage, amount: 4, lit_bonus: 2, to: chosen_enemy}]
  - name: Waxing Glare
    class: moon
    type: spell
    cost: 5
    keywords: [charge]
    cast: [{do: damage, amount: 2, to: chosen_any}]
  - name: Full Moon Fever
    class: moon
    type: spell
    cost: 1
    cast:
      - {do: buff, attack: 1, health: 3, to: chosen_friend}
      - {do: hold_light}
  - name: Passing Cloud
    class: moon
    type: trap
    cost: 2
    when: bell
    fire: [{do: damage, amount: 1, lit_bonus: 2, to: all_enemies}]
  - name: Reflection in a Pane
    class: moon
    type: trap
    cost: 2
    when: spell_cast
    fire:
      - {do: cancel}
      - {do: damage, amount: 1, lit_bonus: 2, to: all_enemies}
