format: 1
title: Yard Chronicles
story: >-
  Four yards share one block, one moon and one dumpster. For a whole autumn things go wrong in each
  of them in turn, and all that time a curtain on the third floor is never quite still.
ending: >-
  The dumpster is shared by the days of the week, and nobody keeps to it. On the third floor the
  window stays open now. Some nights there are five yards.
chapters:
  - title: War for the Dumpster
    story: >-
      The dumpster has always stood by Barsik's fence. This morning there are four wheel tracks in
      the dust, and they end at the garages.
    deck: barsiks_gang
    encounters:
      - title: The Lookout
        story: A thin cat in a cap made from an oil filter is pretending not to guard the alley.
        ending: Shurup sits down. "We never moved it," he says. "We woke up and it was there."
        bot: beginner
        first: you
        them: {lives: 16}
        opponents:
          - {name: Shurup, deck: garage_lookouts, says: "There is no dumpster behind me."}
      - title: King of the Lid
        story: The gang's chief lies along the lid. Whatever is thrown in here comes round again.
        ending: >-
          Barsik takes the lid. Tied to the handle is a length of red wool, and it leads upwards.
        bot: beginner
        yard_rules: [dumpster]
        them: {lives: 18}
        opponents:
          - {name: Diesel, deck: garage_gang, says: "Finders eaters."}
  - title: The Garage Burns
    story: >-
      Somebody has slipped a drawing under the workshop door, and the garage cats have not slept
      since. Shurup comes over the fence with singed whiskers and a bag of tools.
    deck: borrowed_tools
    encounters:
      - title: The Night Shift
        story: Both doors are wedged open to let the smoke out. Nobody could doze in this wind.
        ending: '"We only do the legs," says Fuse. "Nobody has seen the whole drawing."'
        bot: easy
        yard_rules: [draught]
        them: {lives: 22}
        opponents:
          - {name: Fuse, deck: night_shift, says: "It is meant to smell like that."}
      - title: What They Built
        story: It fills the inspection pit, and its parts lie ready on the floor.
        ending: >-
          It topples, and unfolds as it falls. It was never a weapon. It was a ladder, and about
          three floors long.
        bot: easy
        them: {parts: [null, null, [1, 1]]}
        opponents:
          - {name: Chief Engineer Gasket, deck: the_big_build, says: "Stand back. Further. Further."}
  - title: A Wake for Dusya
    story: >-
      Dusya has knocked on the basement pipes every night for eleven years. On Tuesday she did not.
      Her saucer is still full, and even the drip has stopped.
    deck: search_party
    encounters:
      - title: The Rats' Court
        story: Rain pours down the coal chute. The rats have already divided up her blanket.
        ending: '"We did not eat her," says the king, offended. "She went up. By the stairs."'
        bot: medium
        yard_rules: [downpour]
        them: {lives: 24, wake: 2, lanes: [Rat Nest]}
        opponents:
          - {name: The Rat King, deck: rat_court, says: "All of us will see you now."}
      - title: The Silent Room
        story: Past the last boiler is the quiet that Dusya's knocking used to keep out.
        ending: >-
          You knock on the pipe yourself. A long way overhead, somebody knocks back. The wake is
          called off, though not the food.
        bot: medium
        you: {wake: 2}
        them: {lives: 21, wake: 2, traps: [Cold Breath]}
        opponents:
          - {name: The Hush, deck: the_hush, says: "..."}
  - title: Limping Moon
    story: >-
      The moon takes a step, drags, and takes another. From the roof you can see why: it is caught
      in a loop of red wool, and someone is hauling it in.
    deck: roof_watch
    encounters:
      - title: Tug of War
        story: A dozen strays have been paid in cream to pull, and have not asked on what.
        ending: The strays let go all at once. The wool runs off through the attic hatch.
        bot: hard
        first: you
        you: {items: [Little Bell]}
        them: {lives: 23}
        opponents:
          - {name: Big Peg, deck: rope_gang, says: "Heave. It is only a job."}
      - title: The Attic
        story: The light is tied to a rafter at the far end, and it cannot move at all.
        ending: >-
          You bite through the knot. "It was not for me," says Selena. "It was to be a night light,
          for someone who cannot come out."
        bot: hard
        yard_rules: [lantern]
        light: 4
        them: {lives: 27, lanes: [null, null, null, null, Moth Watcher]}
        opponents:
          - {name: Selena, deck: light_hoarder, says: "You were not using all of it."}
  - title: Night of All Yards
    story: >-
      A dumpster to land on, a ladder, a guest, a lamp: every thread ends at one window. For the
      first time in memory, four yards go in by the same door.
    deck: four_yards
    encounters:
      - title: The Stairwell
        story: The street door bangs in the wind. On the second landing lies something very wide.
        ending: Doormat rolls over, which opens the stairs. "Wipe your paws," he says.
        bot: expert
        yard_rules: [draught]
        them: {lives: 24, lanes: [null, null, Cardboard Fort], items: [Collar]}
        opponents:
          - {name: Doormat, deck: stairwell_guard, says: "Residents only."}
      - title: The Third Floor
        story: >-
          Dusya is on the sofa, quite well. On the sill sits a house cat who has watched every game
          in the yard for nine years, and has never once been asked to play.
        ending: >-
          The Watcher looks at the board for a long time. "It is different from close up," it says.
          "Again tomorrow?"
        bot: expert
        yard_rules: [lantern, downpour]
        you: {items: [Collar]}
        them: {lives: 30, items: [Box, Fish Skeleton]}
        opponents:
          - {name: The Watcher, deck: the_watcher, says: "You always open on the left."}
