format: 1
title: Night Trek
story: >-
  You fell asleep in a delivery van and woke on the wrong side of town. Eight yards lie between you
  and your own windowsill, and each has an owner. Be home before the milk.
ending: >-
  The window is open a paw's width, as always. Someone mutters that you have slept all night again.
losses: 3
chapters:
  - title: Dusk
    encounters:
      - title: The Loading Bay
        bot: beginner
        them: {lives: 15}
        opponents:
          - {name: Crumb, deck: yard_swarm, says: "This is my crate. I have had it since lunch."}
          - {name: Washer, deck: robo_assembly, says: "I have read about fighting."}
          - {name: Smudge, deck: basement_rats, says: "Boo. Was that right?"}
          - {name: Blink, deck: moon_hunt, says: "I am allowed out until the lamps come on."}
      - title: The Sandpit
        bot: beginner
        opponents:
          - {name: Bucket, deck: yard_gang, says: "Nobody digs here but us."}
          - {name: Sprocket, deck: robo_workshop, says: "Mind the castle. It is load-bearing."}
          - {name: Dust Bunny, deck: basement_vigil, says: "I buried something here. Guess."}
          - {name: Firefly, deck: moon_eclipse, says: "You are standing in my shadow."}
      - title: Behind the Bakery
        bot: easy
        opponents:
          - {name: Poppy Seed, deck: yard_swarm, says: "There is a queue, and it is all my cousins."}
          - {name: Mixer, deck: robo_assembly, says: "I have three speeds."}
          - {name: Soot, deck: basement_rats, says: "I was white when I moved in."}
          - {name: Croissant, deck: moon_hunt, says: "They named the moon after me."}
  - title: Midnight
    encounters:
      - title: The Tram Depot
        bot: medium
        opponents:
          - {name: Conductor, deck: yard_gang, says: "Tickets, or whiskers."}
          - {name: Pantograph, deck: robo_workshop, says: "My fur stands up by itself."}
          - {name: Last Stop, deck: basement_vigil, says: "Everyone gets off here in the end."}
          - {name: Headlamp, deck: moon_eclipse, says: "Hold still. They all do."}
      - title: The Allotments
        bot: hard
        one_yard_rule_of: [lantern, downpour, dumpster, draught]
        opponents:
          - {name: Auntie Marrow, deck: yard_swarm, says: "I raised forty kittens on this shed."}
          - {name: Sprinkler, deck: robo_assembly, says: "I know when it turns on. You do not."}
          - {name: Compost, deck: basement_rats, says: "Nothing is wasted here."}
          - {name: Scarecrow, deck: moon_hunt, says: "I have not moved since August."}
      - title: The Footbridge
        bot: expert
        one_yard_rule_of: [lantern, downpour, dumpster, draught]
        opponents:
          - {name: Toll, deck: yard_gang, says: "One sardine each way."}
          - {name: Rivet, deck: robo_workshop, says: "I hold this bridge up. Personally."}
          - {name: Undertow, deck: basement_vigil, says: "Do look down."}
          - {name: Ripple, deck: moon_eclipse, says: "There are two moons here, and both are mine."}
  - title: Before Dawn
    encounters:
      - title: The Boiler House
        bot: expert
        one_yard_rule_of: [lantern, downpour, dumpster, draught]
        them: {lives: 28, items: [Fish Skeleton]}
        opponents:
          - {name: Old Stoker, deck: yard_swarm, says: "The warm pipe is taken. So are the cold ones."}
          - {name: Gauge, deck: robo_assembly, says: "You are raising my pressure."}
          - {name: Cinder, deck: basement_rats, says: "I have used eight. I am careful now."}
          - {name: Vapour, deck: moon_hunt, says: "Swing where I was."}
      - title: Your Own Gate
        bot: expert
        one_yard_rule_of: [lantern, downpour, dumpster, draught]
        them: {lives: 32, items: [Fish Skeleton, Collar]}
        opponents:
          - {name: The Lodger, deck: yard_gang, says: "You were gone, and the bowl was full."}
          - {name: The New Model, deck: robo_workshop, says: "I do not shed."}
          - {name: The Cat Before You, deck: basement_vigil, says: "It was my windowsill first."}
          - {name: The Morning Star, deck: moon_eclipse, says: "You are nearly out of night."}
