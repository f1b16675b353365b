# yaml-language-server: $schema=../.tickyard/room.json
# A room is 1920 x 1000. Pictures are optional: images/yard.png becomes the background, and images/apple.png the apple.
name: The yard
walkable: [[150, 700], [1770, 700], [1900, 980], [20, 980]]
hints:
  - {if: {key: none, door: locked}, text: The gardener looks hungry.}
  - {if: {key: inventory}, text: I have a key and there is a door.}

content:
  - {id: start, type: origin, coordinates: [300, 900]}
  - {id: from_shed, type: origin, coordinates: [1560, 760], looking_right: no}

  - id: apple
    type: object
    coordinates: [620, 800]     # the middle of its bottom edge
    view: [530, 820]            # where the player stands to use it
    states: [{id: fallen, size: [70, 70]}, {id: inventory}]
    actions:
      - {id: look, effect: [{look: []}, {talk: [Only a little bruised.]}]}
      - id: take
        state: fallen
        effect:                 # steps start together; only a wait blocks
          - goto: []
          - system: [wait]
          - set: [state, apple, inventory]
      - id: [give, use]         # "give A to B" is written on A
        target: gardener
        effect:
          - goto: []
          - system: [wait]
          - system: [lock]      # up to here, a new click abandons the action
          - talk: [gardener, "Thank you. Here, have the key."]
          - set: [state, apple, none]
          - set: [state, key, inventory]
          - system: [wait]
          - system: [unlock]

  - id: gardener                # his name and colour are in characters/gardener.yaml
    type: character
    coordinates: [1100, 840]
    looking_right: no
    actions:
      - {id: talk, effect: [{goto: []}, {dialog: [chat]}]}

  - id: chat
    type: dialog
    lines:
      - {character: gardener, line: Morning.}
      - id: topics
        choices:
          - {line: "May I look in the shed?", if: {key: none, door: locked}, goto: shed}
          - {line: Goodbye., goto: end}
      - {id: shed, character: gardener, line: Not before I have had breakfast., goto: topics}

  - id: key
    type: object
    states: [none, inventory]   # it starts in the first
    actions:
      - id: use
        target: door
        effect: [{goto: []}, {system: [wait]}, {set: [state, door, open]}, {set: [state, key, none]}]

  - id: door
    type: object
    coordinates: [1560, 700]
    view: [1560, 740]
    size: [170, 330]
    states: [locked, open]
    actions:
      - {id: [goto, open, use], state: open, effect: [{goto: []}, {system: [wait]}, {system: [load, shed, from_yard]}]}
      - {id: [open, use], effect: [{look: []}, {talk: [Locked.]}]}
