# yaml-language-server: $schema=../.tickyard/room.json
name: The shed

content:
  - {id: from_yard, type: origin, coordinates: [300, 700], action: [{camera: [fadein, 0.4]}]}

  - id: way_out
    type: object
    coordinates: [220, 500]
    size: [170, 330]
    actions:
      - {id: [goto, open, use], effect: [{goto: []}, {system: [wait]}, {system: [load, yard, from_shed]}]}

  - id: bicycle
    type: object
    coordinates: [1300, 760]
    view: [1080, 790]
    size: [320, 190]
    actions:
      - id: [take, use]
        effect: [{goto: []}, {system: [wait]}, {talk: [So this is where I left it.]}, {system: [wait]}, {system: [exit]}]
