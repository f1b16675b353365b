# yaml-language-server: $schema=.tickyard/sand.json
# A sand level. Save this file while the game runs, and it changes at once.
kind: sand
title: My sand game
id: NEW_GAME_ID   # saves go by this, so never change it
size: [320, 180]                # one atom a pixel; x runs right and y down
script: rules.lua

fill:                           # in order; rect is x, y, width, height
  - {material: stone, rect: [0, 150, 320, 30]}
  - {material: water, rect: [110, 150, 60, 22]}
  - {material: sand, rect: [200, 120, 24, 30]}
  - {material: slime, rect: [60, 100, 10, 10]}

emit:                           # one atom a tick
  - {material: snow, at: [250, 0], count: 300}

things:
  - {name: raft, type: rigid, material: wood, rect: [128, 120, 24, 8]}
  - {name: flag, type: object, template: flag, at: [295, 142]}

players:                        # leave this out for a sandbox with a brush
  - at: [20, 140]

materials:                      # added to the built-in ones
  slime: {phase: liquid, density: 1.1, colour: "#5fd38d", flow: 0.5, flammable: no}

reactions:
  - {a: slime, b: snow, into: [ice, ice], chance: 0.1}
