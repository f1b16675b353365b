# A level with no players is a sandbox: paint, drop crates, set things alight and rewind. F1 lists the controls.
kind: sand
title: Sandbox
size: [426, 225]

fill:
  - {material: stone, rect: [0, 205, 426, 20]}

  # A pond in a bank of earth.
  - {material: dirt, rect: [0, 172, 150, 33]}
  - {material: dirt, rect: [0, 164, 24, 8]}
  - {material: dirt, rect: [126, 164, 18, 8]}
  - {material: water, rect: [24, 167, 102, 19]}
  - {material: water, rect: [36, 186, 78, 9]}

  # A wooden tower with a tank of oil on top, and a keg of gunpowder under it.
  - {material: wood, rect: [190, 120, 4, 85]}
  - {material: wood, rect: [236, 120, 4, 85]}
  - {material: wood, rect: [186, 160, 58, 3]}
  - {material: wood, rect: [182, 92, 66, 28]}
  - {material: oil, rect: [185, 96, 60, 21]}
  - {material: air, rect: [185, 92, 60, 4]}
  - {material: wood, rect: [205, 187, 20, 18]}
  - {material: gunpowder, rect: [207, 189, 16, 16]}

  # A pot of lava, and a jar of acid on a shelf of ice.
  - {material: stone, rect: [350, 178, 64, 27]}
  - {material: lava, rect: [355, 181, 54, 20]}
  - {material: air, rect: [355, 178, 54, 3]}
  - {material: ice, rect: [366, 110, 60, 6]}
  - {material: metal, rect: [384, 84, 28, 26]}
  - {material: acid, rect: [386, 88, 24, 20]}
  - {material: air, rect: [386, 84, 24, 4]}

  # A ledge for the sand to pour over.
  - {material: metal, rect: [280, 90, 30, 3]}

emit:
  - {material: sand, at: [300, 0], count: 1600}
  - {material: snow, at: [374, 0], count: 160}

things:
  - {name: raft, type: rigid, material: wood, rect: [56, 60, 30, 8]}
  - {name: crate, type: rigid, material: wood, rect: [156, 191, 14, 14]}
  - {name: lid, type: rigid, material: wood, rect: [158, 150, 10, 10]}
  - {name: weight, type: rigid, material: metal, rect: [100, 10, 8, 8]}
  - {name: box, type: chest, at: [312, 200]}

# Steam turns back into water on cold metal, and in time by itself.
reactions:
  - {a: steam, b: metal, into: [water, same], chance: 0.05}
  - {a: steam, into: water, chance: 0.001}
