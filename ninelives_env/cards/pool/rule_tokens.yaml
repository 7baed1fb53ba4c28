# The rules name these, so every pool has them.
cards:
  - {name: Yarn Ball, type: spell, cost: 0, token: true, cast: [{do: gain_purr, amount: 1}]}
  - {name: Kitten, type: minion, cost: 1, attack: 1, health: 1, token: true}
  - {name: Ghost, type: minion, cost: 2, attack: 2, health: 2, token: true}
  - {name: Wind-up Mouse, type: minion, cost: 1, attack: 1, health: 1, keywords: [rush], token: true}
