# yaml-language-server: $schema=../../../schemas/room.json
name: The lantern room
script: rooms/lens.lua
background: lantern
ground_map: lantern_ground
scale: [0.9, 1.1]
hints:
  - {if: {burner: dry}, text: The burner needs oil from the barrel downstairs.}
  - {if: {lens: sooty}, text: A wet rag would clean the lens.}
  - {if: {clockwork: stopped}, text: "The clockwork needs its crank, and I saw brass in the gull's nest."}
  - {if: {matches: none}, text: Oswin must have matches.}
  - {if: {matches: inventory}, text: "When all is ready, the match goes to the burner."}

content:
  - {id: stair_head, type: origin, coordinates: [540, 900], action: [{camera: [fadein, 0.3]}, {system: [trigger, climb]}]}
  - id: climb
    type: action
    states:
      - id: first
        effect: [{set: [state, climb, again]}, {talk: ["Eighty-nine… ninety. And there is the ferry, heading for the reef."]}]
      - {id: again}

  - id: hatch
    type: object
    name: way down
    coordinates: [330, 935, 0]
    view: [520, 900]
    size: [340, 190]
    actions:
      - id: [goto, use]
        effect:
          - goto: []
          - system: [wait]
          - system: [lock]
          - camera: [fadeout, 0.3]
          - system: [wait]
          - system: [load, workshop, stair_foot]
          - system: [unlock]

  - id: ferry
    type: object
    name: ferry
    coordinates: [460, 560, 0]
    box_collision: yes
    actions:
      - {id: look, effect: [{look: []}, {talk: [They cannot see the reef from there.]}]}
      - id: talk
        effect: [{look: []}, {talk: ["Left a bit! No, they cannot hear me."]}]

  - id: telescope
    type: object
    name: telescope
    coordinates: [1735, 700, 0]
    view: [1610, 860]
    size: [170, 120]
    actions:
      - id: [look, use]
        effect: [{goto: []}, {system: [wait]}, {talk: [It is pointed at the moon. Oswin takes his tides seriously.]}]

  - id: lens
    type: object
    name: great lens
    coordinates: [960, 600]
    view: [780, 850]
    states: [sooty, clean, lit]
    actions:
      - id: look
        state: sooty
        effect: [{look: []}, {talk: [Black with soot.]}]
      - {id: look, effect: [{look: []}, {talk: [It sparkles.]}]}

  - id: burner
    type: object
    name: burner
    coordinates: [960, 696]
    view: [780, 850]
    states: [dry, filled]
    actions:
      - id: [look, use]
        state: dry
        effect: [{look: []}, {talk: [The gauge says empty.]}]
      - id: [look, use]
        effect: [{look: []}, {talk: ["Full of oil, and waiting for a flame."]}]

  - id: clockwork
    type: object
    name: clockwork
    coordinates: [1380, 836]
    view: [1230, 860]
    states: [stopped, {id: running, frames: 4, duration: 0.5}]
    actions:
      - id: [look, use]
        state: stopped
        effect: [{look: []}, {talk: [It turns the lens. There is a square hole where the crank goes.]}]
      - id: [look, use]
        effect: [{look: []}, {talk: [Ticking nicely.]}]

  - {id: ratchet, type: sound, sound: ratchet}
  - {id: flare, type: sound, sound: flare}
  - {id: horn, type: sound, sound: horn}
  - {id: beam, type: animation, coordinates: [960, 669, 2], size: [1920, 528], length: 10, duration: 1.6, loop: yes}
  - id: finale
    type: action
    effect:
      - cutscene:
          - play: [animation, action, 1]
          - play: [sound, flare]
          - system: [wait]
          - set: [state, matches, none]
          - set: [state, lens, lit]
          - play: [animation, beam]
          - system: [wait, 2]
          - camera: [zoom, 2.2, 1.5, 460, 520]
          - system: [wait]
          - play: [sound, horn]
          - camera: [shake, 5, 1.5]
          - move: [ferry, 330, 548, 3]
          - look: [ferry]
          - system: [wait]
          - camera: [zoom, 1, 1]
          - system: [wait]
          - talk: [They have seen it. They are turning!]
          - system: [wait]
          - talk: [oswin, "Well done, Ines! Bring the kettle when you come down!"]
          - system: [wait]
          - talk: [And they say the post is slow.]
          - system: [wait]
      - system: [exit]
