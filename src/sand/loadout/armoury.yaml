# The built-in abilities and perks. A game changes them, or adds to them, under the same two keys.
abilities:
  revolver:
    about: Six true shots that chip at soft ground.
    shot: {clip: 6, rate: 3.5, reload: 1, speed: 420, life: 0.8, damage: 14, dig: 2, power: 2, push: 70, spread: 2}
    icon: ".......|.######|#######|.###...|.##....|.##....|......."
  shotgun:
    rarity: rare
    about: A cloud of pellets, and a kick that can lift you.
    sound: hit
    shot: {clip: 2, rate: 1.6, reload: 1.2, count: 7, spread: 24, speed: 400, life: 0.22, damage: 6, dig: 1.5,
           power: 2, push: 35, recoil: 110, size: 1}
    icon: "......#|....#..|###...#|#####.#|###...#|....#..|......#"
  launcher:
    rarity: epic
    about: Lobs a bomb that bounces once.
    sound: land
    shot: {clip: 2, rate: 1, reload: 1.8, speed: 260, life: 1.6, gravity: 0.6, bounces: 1, damage: 8, blast: 18,
           power: 5, size: 4, colour: "#ff7a4a"}
    icon: ".....#.|....#..|..###..|.#####.|.#####.|.#####.|..###.."
  digger:
    about: Throws out earth and stone at arm's length.
    sound: land
    shot: {clip: 40, rate: 12, reload: 0.8, speed: 120, life: 0.03, damage: 4, dig: 8, power: 4, push: 30,
           colour: "#c8d2e0"}
    icon: ".####..|....##.|...#.##|..#...#|.#....#|#.....#|......."
  sprayer:
    about: A jet of water. Puts out fires, and turns lava to stone.
    sound: whoosh
    shot: {clip: 90, rate: 30, reload: 1.2, speed: 250, life: 0.6, gravity: 0.6, spread: 7, damage: 0.6, push: 14,
           leaves: water, amount: 4, colour: "#5aa9ff"}
    icon: "...#...|...#...|..###..|.#####.|.#.###.|.#####.|..###.."
  flamer:
    rarity: epic
    about: Short tongues of fire.
    sound: whoosh
    shot: {clip: 60, rate: 20, reload: 1.5, speed: 190, life: 0.32, gravity: -0.15, spread: 12, damage: 1.5,
           leaves: fire, amount: 4, size: 3, colour: "#ffa42b"}
    icon: "...#...|..##...|..###.#|#.####.|######.|###.##.|.#..#.."
  dash:
    rarity: rare
    about: Throws you where you aim, and rams what is there.
    sound: whoosh
    shot: {clip: 2, rate: 3, reload: 1.3, recoil: -330, speed: 330, life: 0.12, damage: 18, push: 160, pierce: 2,
           size: 6, colour: "#b8f4ff"}
    icon: ".......|#..#...|.#..#..|..#..#.|.#..#..|#..#...|......."
  spit:
    about: What the things in the caves do.
    in_chests: no
    sound: blip
    shot: {clip: 3, rate: 1.4, reload: 2, speed: 150, life: 1.6, spread: 8, damage: 9, push: 60, size: 3,
           colour: "#e37bff"}

perks:
  large_clip:
    kind: passive
    about: Half the base clip more, for each level.
    modify: {clip: +50%}
    icon: ".......|#.#.#.#|#.#.#.#|#.#.#.#|#.#.#.#|.......|#######"
  fast_reload:
    kind: passive
    about: Reloads in three quarters of the time.
    modify: {reload: x0.75}
    icon: "..###.#|.#...##|#...###|#......|#.....#|.#...#.|..###.."
  rapid_fire:
    kind: passive
    rarity: rare
    about: Fires a third faster.
    modify: {rate: +35%}
    icon: "...##..|..##...|.##....|######.|...##..|..##...|.##...."
  heavy_shot:
    about: Hits harder, and flies slower.
    modify: {damage: x1.5, speed: x0.85, push: +50, size: +1}
    icon: "..###..|..#.#..|.#####.|.#####.|#######|#######|......."
  swift_shot:
    about: Flies faster, and so further.
    modify: {speed: x1.4, damage: +10%}
    icon: ".......|....#..|.....#.|#.#####|.....#.|....#..|......."
  long_shot:
    about: Lasts twice as long.
    modify: {life: +100%}
    icon: "#######|.#...#.|..#.#..|...#...|..###..|.#####.|#######"
  bounce:
    about: Bounces twice more.
    modify: {bounces: +2, life: +0.4}
    icon: "#...###|#....##|.#..#.#|.#..#..|..##...|.......|#######"
  drill:
    about: Digs a wider hole, in harder ground.
    modify: {dig: +2.5, power: +2}
    icon: "#######|.......|.#####.|.......|..###..|.......|...#..."
  water_trail:
    about: Leaves water behind it.
    modify: {trail: water, colour: "#5aa9ff"}
    icon: ".......|.##..##|#..##..|.......|.##..##|#..##..|......."
  oil_trail:
    about: Leaves oil behind it. Oil burns.
    modify: {trail: oil}
    icon: "#######|#.....#|#..#..#|#.###.#|#.###.#|#.....#|#######"
  scatter:
    rarity: rare
    about: Two more, weaker and wilder.
    modify: {count: +2, spread: +22, damage: x0.6}
    icon: ".....##|...#...|.#.....|##.#.##|.#.....|...#...|.....##"
  pierce:
    rarity: rare
    about: Goes through a foe, or a thin wall.
    modify: {pierce: +2}
    icon: "..#....|..#.#..|..#..#.|#######|..#..#.|..#.#..|..#...."
  fire_trail:
    rarity: rare
    about: Leaves fire behind it.
    modify: {trail: fire, colour: "#ffa42b"}
    icon: "....#..|...##..|#..###.|..#####|#.##.##|..##.##|#..###."
  acid_tip:
    rarity: rare
    about: Bursts into acid where it ends.
    modify: {leaves: acid, amount: +10, colour: "#8ff03c"}
    icon: "..###..|..#.#..|..#.#..|.#...#.|#######|#######|.#####."
  sand_burst:
    kind: effect
    about: A ball that bursts into a heap of sand.
    sound: land
    shot: {speed: 220, life: 0.7, gravity: 0.6, damage: 5, leaves: sand, amount: 70, size: 4, colour: "#dcbb72"}
    modify: {amount: +60}
    icon: "...#...|.......|...#...|..###..|.#####.|#######|......."
  shrapnel:
    kind: effect
    rarity: rare
    about: Splinters that fly every way.
    sound: hit
    shot: {count: 10, spread: 360, speed: 280, life: 0.25, damage: 7, dig: 1, power: 2, push: 30, size: 1}
    modify: {count: +6}
    icon: "#..#..#|.#.#.#.|.......|##.#.##|.......|.#.#.#.|#..#..#"
  explosion:
    kind: effect
    rarity: epic
    about: A blast. Put it after a trigger, or it goes off at your feet.
    sound: none
    shot: {speed: 0, life: 0, damage: 0, blast: 14, power: 3, size: 3, colour: "#ff7a4a"}
    modify: {blast: +5, power: +1}
    icon: "#..#..#|.#####.|.##.##.|##...##|.##.##.|.#####.|#..#..#"
  on_hit:
    kind: trigger
    rarity: rare
    when: hit
    about: The bullet fires what follows this wherever it hits.
    icon: "......#|..#...#|...#..#|#####.#|...#..#|..#...#|......#"
  timer:
    kind: trigger
    when: timer
    delay: 0.2
    about: The bullet fires what follows this after a fifth of a second.
    icon: "..###..|.#.#.#.|#..#..#|#..##.#|#.....#|.#...#.|..###.."
  on_end:
    kind: trigger
    rarity: epic
    when: end
    about: The bullet fires what follows this as it ends, however it does.
    icon: "#.....#|.#...#.|..#.#..|...#...|..#.#..|.#...#.|#.....#"
  homing:
    rarity: epic
    about: Turns towards the nearest foe.
    modify: {homing: +420, speed: x0.8, life: +0.4, colour: "#7dffd0"}
    icon: "...#...|.#####.|.#...#.|##.#.##|.#...#.|.#####.|...#..."
  lava_tip:
    rarity: epic
    about: Bursts into lava where it ends.
    modify: {leaves: lava, amount: +12, colour: "#ff6a1a"}
    icon: ".#.#.#.|.......|..#.#..|..###..|.#####.|.#####.|#######"
  multi_shot:
    rarity: legendary
    about: Two more of it, at full strength.
    modify: {count: +2, spread: +10}
    icon: "##.####|.......|.......|##.####|.......|.......|##.####"
  warhead:
    rarity: legendary
    about: Explodes where it ends.
    modify: {blast: +10, power: +2, colour: "#ff7a4a"}
    icon: "....###|...####|..#####|.#####.|####...|..##...|#.#...."
