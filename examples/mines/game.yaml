# Three mines for one to four players. The levels are in mines.ldtk: save it in LDtk, and they change as you play.
kind: sand
title: Mines
ldtk: mines.ldtk
script: perks.lua

players:
  - abilities: [revolver, digger]

# One more perk for the chests to hold, whose work is done in Lua.
perks:
  gambler:
    rarity: rare
    about: One shot in four does five times the damage.
    lua: gamble
    icon: "#######|#.....#|#.#...#|#..#..#|#...#.#|#.....#|#######"
