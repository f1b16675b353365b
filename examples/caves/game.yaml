# A run down through three caves, for one to four players. caves.lua generates each one afresh.
kind: sand
title: Caves
size: [960, 704]
levels: [Mossy_Hollows, Frozen_Seam, The_Furnace]
script: [caves.lua, lanterns.lua]

ambient: "#44475c"
background: "#45434f"
backdrop: cavern

players:
  - {at: [70, 60], abilities: [revolver, digger]}

player_types:
  player:
    sprite: delver.png
    frames: 8
    animations: {idle: [1, 1, 1, 1, 2, 2, 2, 2], walk: [3, 4, 5, 6], air: [7, 8]}
    size: [6, 14]
    moves: levitate
    health: 150
    light: {range: 190, colour: "#d8c8ac"}
    blood: blood

enemy_types:
  bat:
    sprite: bat.png
    frames: 4
    fps: 14
    size: [10, 7]
    moves: fly
    speed: 66
    health: 14
    abilities: []
    touch_damage: 6
    light: {range: 20, colour: "#a06080"}
    blood: blood
    drops: {material: gold, amount: 6}
  crawler:
    sprite: crawler.png
    frames: 4
    size: [14, 10]
    speed: 34
    health: 45
    abilities: [goo]
    touch_damage: 8
    immune: [slimed, acid]
    light: {range: 34, colour: "#60a030"}
    blood: slime
    drops: [{material: gold, amount: 14}, {type: pickup, chance: 0.2}]
  ember:
    sprite: ember.png
    frames: 3
    size: [10, 16]
    moves: levitate
    speed: 40
    health: 55
    range: 110
    abilities: [fireball]
    immune: [burning, lava]
    light: {range: 70, colour: "#e07830"}
    blood: cinder
    drops: [{material: gold, amount: 24}, {type: pickup, chance: 0.4}]

statuses:
  slimed: {duration: 2.5, speed: 0.55, colour: "#a0e050", drips: yes}
  wet: {cures: [burning, slimed]}

materials:
  stone: {colour: "#7d7a82"}
  dirt: {colour: "#86603f"}
  smoke: {colour: "#9a96a0"}
  basalt: {phase: fixed, density: 3, colour: "#73524e", strength: 3.5, texture: rock}
  frost: {phase: fixed, density: 0.9, colour: "#b4cde0", strength: 0.5, texture: soil}
  brick: {phase: fixed, density: 2.2, colour: "#b09070", strength: 6, texture: bricks}
  moss: {phase: fixed, density: 0.5, colour: "#62a63a", strength: 0.3, grain: 0.3, flammable: 0.04}
  coal: {phase: fixed, density: 1.4, colour: "#35343d", strength: 1, flammable: 0.01, texture: crystal}
  glowstone: {phase: fixed, density: 2, colour: "#38c8c0", strength: 2, glow: 0.55, texture: crystal}
  ore: {phase: fixed, density: 5, colour: "#e0b030", strength: 2, grain: 0.4, glow: 0.04}
  gold: {phase: powder, density: 5, colour: "#ffd23c", grain: 0.2, glow: 0.3}
  blood: {phase: liquid, density: 1.06, colour: "#b01824", opacity: 0.9, flow: 2}
  slime: {phase: liquid, density: 1.1, colour: "#86d032", opacity: 0.85, glow: 0.2, flow: 0.7, gives: slimed}

abilities:
  goo:
    in_chests: no
    sound: blip
    shot: {clip: 2, rate: 1.2, reload: 2.2, speed: 220, life: 1.2, gravity: 0.12, spread: 6, damage: 6, gives: slimed,
           leaves: slime, amount: 8, size: 3, colour: "#b4f050"}
  fireball:
    in_chests: no
    sound: whoosh
    shot: {clip: 1, reload: 2.6, speed: 125, life: 1.6, spread: 6, damage: 6, blast: 10, power: 2, size: 4,
           colour: "#ffa040"}

perks:
  forked_shot:
    rarity: rare
    about: From a foe that it hits, two more shots fly on.
    on_impact: fork
    icon: ".....##|....#..|...#...|###....|...#...|....#..|.....##"
