# The cases of docs/vectors/rules.jsonl. `my` is seat 0, which moves, and `their` is seat 1. Other
# keys are the position's. Unless a case says otherwise it is turn 5 with the light on lane 4, and
# each player is of the Yard, with 4 purr and one Cat in the deck. No case may use chance.
opening-item: {turn: 0, phase: items, my: {dig: [Box, Candle]}, their: {dig: [Collar, Magnet]}, play: [dig 1, dig 0]}
opening-keep: {turn: 0, phase: mulligan, my: {hand: [Ox], purr: 0}, their: {hand: [Yarn Ball], purr: 0}, play: [mulligan, mulligan]}
turn-purr-stops-at-8: {their: {purr: 0, max_purr: 8}, play: [bell]}
turn-fatigue: {their: {deck: [], fatigue: 2}, play: [bell]}
turn-full-hand-burns: {their: {hand: [Ox, Ox, Ox, Ox, Ox, Ox, Ox, Ox], purr: 0}, play: [bell]}
turn-last: {turn: 100, first: 1, play: [bell]}
turn-yarn-ball: {my: {hand: [Yarn Ball, Ox]}, play: [play 0]}
minion-sleeps: {my: {hand: [Cat]}, play: [play 0 my0, bell]}
minion-rush: {my: {hand: [Rusher]}, play: [play 0 my0, bell]}
volley-blocked-and-open: {my: {lanes: [Cat, Ox, Cat]}, their: {lanes: [Cat, Cat]}, play: [bell]}
volley-light: {light: 0, my: {lanes: [Cat]}, play: [bell]}
volley-light-helps-a-wall: {light: 0, my: {lanes: [Wall]}, play: [bell]}
volley-wins-at-once: {my: {lanes: [Cat, Cat]}, their: {lives: 1, lanes: [~, Cat]}, play: [bell]}
keyword-claws: {my: {lanes: [Clawer, ~, Clawer]}, their: {lanes: [~, Ox]}, play: [bell]}
keyword-nine-lives: {my: {lanes: [Ox]}, their: {lanes: [Survivor]}, play: [bell]}
keyword-neighbours: {my: {lanes: [Cat, Neighbour, Wall]}, play: [bell]}
keyword-charge-minion: {my: {hand: [{card: Charger, charge: 2}, Charger]}, play: [play 0 my0, bell]}
keyword-charge-spell: {my: {hand: [{card: Charged Zap, charge: 2}]}, play: [play 0 them]}
keyword-echo: {my: {hand: [Echo Zap]}, play: [play 0 them, play 0 them]}
keyword-gathering-counts-itself: {my: {hand: [Gatherer], lanes: [Cat, Cat]}, play: [play 0 my2]}
keyword-gathering-unmet: {my: {hand: [Gatherer], lanes: [Cat], parts: [~, [0, 1]]}, play: [play 0 my2]}
purrcry-asks: {my: {hand: [Spitter]}, their: {lanes: [Cat]}, play: [play 0 my0, choose their0]}
purrcry-with-no-target: {my: {hand: [Spitter]}, play: [play 0 my0]}
death-gift: {my: {lanes: [Cat]}, their: {lanes: [Popper]}, play: [bell]}
death-together: {my: {hand: [Quake], lanes: [Popper, Kitten]}, their: {lanes: [Popper]}, play: [play 0]}
aura-comes-and-goes: {my: {hand: [Captain, Zap], lanes: [Cat]}, play: [play 0 my1, play 0 my1]}
heal-stops-at-25: {my: {hand: [Milk], lives: 23}, play: [play 0]}
trap-set: {my: {hand: [Hush, Hush], traps: [Thorn, Alarm]}, play: [play 0]}
trap-minion-played: {my: {hand: [Cat]}, their: {traps: [Pitfall, Pitfall]}, play: [play 0 my0]}
trap-cancels-echo: {my: {hand: [Echo Zap]}, their: {traps: [Hush]}, play: [play 0 them]}
trap-before-the-volley: {my: {lanes: [Kitten, Cat]}, their: {traps: [Alarm]}, play: [bell]}
trap-owner-hit: {my: {lanes: [Rusher, Cat]}, their: {traps: [Thorn]}, play: [bell]}
dig-taken: {my: {dig: [Ox, Zap, Wall]}, play: [dig 1]}
dig-settled-by-the-bell: {my: {dig: [Ox, Zap], dig_source: fallen, fallen: [Zap, Ox]}, play: [bell]}
class-yard: {play: [power my1]}
class-robo: {my: {class: robo, hand: [Cat]}, play: [power my1, play 0 my1]}
class-basement: {my: {class: basement, wake: 2, lanes: [~, Survivor]}, play: [power my1]}
class-moon: {my: {class: moon, hand: [Cat]}, their: {lanes: [~, ~, ~, ~, Ox]}, play: [power their4, play 0 my4]}
item-ball-of-yarn: {my: {items: [Ball of Yarn], purr: 8}, play: [item 0]}
item-fish-skeleton: {my: {items: [Fish Skeleton]}, their: {lanes: [Cat]}, play: [item 0 their0]}
item-little-bell: {my: {items: [Little Bell]}, play: [item 0 my1]}
item-magnet-onto-a-part: {my: {items: [Magnet], lanes: [Cat], parts: [~, [1, 1]]}, play: [item 0 my0, choose my1]}
item-feather: {my: {items: [Feather], lanes: [{card: Cat, attack: 4}]}, play: [item 0 my0]}
item-valerian: {my: {items: [Valerian], lanes: [{card: Cat, asleep: true}]}, play: [item 0 my0, bell]}
item-collar: {my: {items: [Collar], lanes: [Cat, Survivor]}, play: [item 0 my0]}
item-wind-up-mouse: {my: {items: [Wind-up Mouse]}, play: [item 0 my3]}
item-flashlight: {my: {items: [Flashlight]}, play: [item 0, bell]}
item-candle: {my: {class: basement, wake: 2, items: [Candle]}, play: [item 0]}
item-little-mirror: {my: {items: [Little Mirror], hand: [Zap]}, play: [play 0 them, item 0]}
yard-lantern: {yard_rules: [lantern], light: 0, my: {lanes: [Cat]}, play: [bell]}
yard-downpour: {yard_rules: [downpour], my: {lanes: [Kitten]}, their: {lanes: [~, Cat]}, play: [bell]}
yard-dumpster: {yard_rules: [dumpster], my: {hand: [Quake], lanes: [Kitten, Charger]}, play: [play 0]}
yard-draught: {yard_rules: [draught], my: {hand: [Cat]}, play: [play 0 my0]}
