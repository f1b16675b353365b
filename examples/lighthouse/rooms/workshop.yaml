# yaml-language-server: $schema=../../../schemas/room.json
name: The workshop
background: workshop
scale: [0.9, 1.1]
walkable: [[130, 770], [390, 770], [410, 810], [690, 810], [710, 770], [1270, 770], [1290, 815], [1540, 815], [1560, 780],
           [1800, 780], [1860, 975], [60, 975]]
blocked: [[[740, 800], [1140, 800], [1140, 990], [740, 990]]]    # the table
hints:
  - {if: {cupboard: shut}, text: Keepers keep things in cupboards.}
  - {if: {can: [shelved, inventory]}, text: The oil can goes under the pump.}
  - {if: {can: placed}, text: The pump needs a few more strokes.}
  - {if: {mug: [on_table, inventory]}, text: A mug and a kettle make tea.}
  - {if: {rag: hanging}, text: I need something long with a hook to get that rag.}
  - {if: {tin: shelved}, text: Somebody outside would like those sardines.}
  - "The rest is upstairs, or outside."

content:
  - {id: doorway, type: origin, coordinates: [200, 800], action: [{stop: [sound, surf]}, {camera: [fadein, 0.3]}]}
  - {id: stair_foot, type: origin, coordinates: [1640, 810], looking_right: no, action: [{camera: [fadein, 0.3]}]}

  - id: way_out
    type: object
    name: way out
    coordinates: [190, 745, 0]
    view: [190, 780]
    size: [210, 360]
    actions:
      - id: [goto, use, open]
        effect:
          - goto: []
          - system: [wait]
          - system: [lock]
          - camera: [fadeout, 0.3]
          - system: [wait]
          - system: [load, shore, doorstep]
          - system: [unlock]

  - id: stairs
    type: object
    name: stairs
    coordinates: [1740, 770, 0]
    view: [1640, 795]
    size: [350, 640]
    actions:
      - {id: look, effect: [{look: []}, {talk: ["Ninety steps, and all of them up."]}]}
      - id: [goto, use]
        effect:
          - goto: []
          - system: [wait]
          - system: [lock]
          - camera: [fadeout, 0.3]
          - system: [wait]
          - system: [load, lantern, stair_head]
          - system: [unlock]

  - {id: fire, type: scenery, coordinates: [540, 724, 0], frames: 6, duration: 0.6}
  - id: kettle
    type: object
    name: kettle
    coordinates: [500, 586, 0]
    view: [400, 825]
    frames: 6
    duration: 1
    actions:
      - {id: look, effect: [{look: []}, {talk: [Oswin brews his tea in it. Since about spring.]}]}
      - id: [take, use]
        effect: [{look: []}, {talk: [Too hot to carry. I need a mug.]}]

  - {id: table, type: scenery, coordinates: [940, 980]}
  - id: logbook
    type: object
    name: logbook
    coordinates: [1010, 832, 2]
    view: [1170, 950]
    actions:
      - id: [look, use, open]
        effect:
          - goto: []
          - system: [wait]
          - talk: ["Monday: wind. Tuesday: more wind. Wednesday: the gull took my sardines."]
          - system: [wait]
          - talk: ["Thursday: lamp smoked. Must wipe the lens with something wet."]

  - id: mug
    type: object
    name: mug
    coordinates: [840, 828, 2]
    view: [715, 950]
    box_collision: yes
    states: [on_table, inventory]
    actions:
      - {id: look, effect: [{look: []}, {talk: ["Empty, and nearly clean."]}]}
      - id: take
        state: on_table
        effect:
          - goto: []
          - system: [wait]
          - set: [state, mug, inventory]
          - system: [trigger, pocket]
      - id: [give, use]
        target: oswin
        effect: [{look: []}, {talk: [It is empty. That would be cruel.]}]
      - id: use
        target: pool
        effect: [{look: []}, {talk: ["Cold salt water is not tea, even here."]}]
      - id: use
        target: kettle
        effect:
          - goto: []
          - system: [wait]
          - system: [lock]
          - play: [animation, action, 0.5]
          - system: [wait]
          - play: [sound, splash]
          - set: [state, mug, none]
          - set: [state, tea, inventory]
          - talk: [You could stand a spoon in it.]
          - system: [unlock]

  - id: tea
    type: object
    name: mug of tea
    states: [none, inventory]
    actions:
      - {id: look, effect: [{look: []}, {talk: ["Hot, and as black as tar."]}]}
      - id: [give, use]
        target: oswin
        effect:
          - goto: []
          - system: [wait]
          - system: [lock]
          - play: [animation, action, 0.5]
          - system: [wait]
          - set: [state, tea, none]
          - add: [had_tea, 1]
          - talk: [oswin, "Ah, I can feel my fingers again. Here, take the matches."]
          - system: [wait]
          - set: [state, matches, inventory]
          - play: [sound, chime]
          - system: [unlock]

  - id: cupboard
    type: object
    name: cupboard
    coordinates: [980, 580, 0]
    view: [830, 778]
    states: [shut, open]
    actions:
      - {id: look, effect: [{look: []}, {talk: [The larder and the tool shed in one.]}]}
      - id: close
        state: open
        effect: [{look: []}, {talk: [I may need it again.]}]
      - id: [open, use]
        state: shut
        effect:
          - goto: []
          - system: [wait]
          - system: [lock]
          - play: [animation, action, 0.5]
          - system: [wait]
          - play: [sound, latch]
          - set: [state, cupboard, open]
          - set: [state, tin, shelved]
          - set: [state, can, shelved]
          - system: [unlock]

  - id: tin
    type: object
    name: tin of sardines
    coordinates: [945, 468, 0.1]
    view: [830, 778]
    box_collision: yes
    states: [none, shelved, inventory]
    actions:
      - {id: look, effect: [{look: []}, {talk: ["Sealed, with a ring to pull."]}]}
      - id: take
        state: shelved
        effect:
          - goto: []
          - system: [wait]
          - set: [state, tin, inventory]
          - system: [trigger, pocket]
      - id: [give, use]
        target: gull
        effect: [{look: []}, {talk: ["It looks at the lid, then at me. I should open it."]}]
      - id: [open, use]
        state: inventory
        effect: [{set: [state, tin, none]}, {set: [state, sardines, inventory]}, {talk: [Now everyone within a mile knows.]}]

  - id: sardines
    type: object
    name: open sardines
    states: [none, inventory]
    actions:
      - {id: look, effect: [{look: []}, {talk: [Only a gull could love them.]}]}
      - id: [give, use]
        target: gull
        effect:
          - goto: []
          - system: [wait]
          - system: [lock]
          - play: [animation, action, 0.5]
          - system: [wait]
          - set: [state, sardines, none]
          - set: [state, gull, none]
          - play: [sound, squawk]
          - play: [animation, gull_flight]
          - system: [wait]
          - talk: [It took the tin as well.]
          - system: [unlock]

  - id: can
    type: object
    name: empty oil can
    coordinates: [1015, 558, 0.1]
    view: [830, 778]
    box_collision: yes
    states: [none, shelved, inventory, placed]
    actions:
      - {id: look, effect: [{look: []}, {talk: [Not a drop in it.]}]}
      - id: take
        state: shelved
        effect:
          - goto: []
          - system: [wait]
          - set: [state, can, inventory]
          - system: [trigger, pocket]
      - id: take
        state: placed
        effect: [{look: []}, {talk: [Not until it is full.]}]
      - id: use
        target: burner
        effect: [{look: []}, {talk: [I should fill it first.]}]
      - id: use
        target: [pump, barrel]
        effect:
          - goto: []
          - system: [wait]
          - system: [lock]
          - play: [animation, action, 0.5]
          - system: [wait]
          - set: [coordinates, can, 1352, 598, 0.1]
          - set: [state, can, placed]
          - talk: [Right under the spout. Now to pump.]
          - system: [unlock]

  - id: barrel
    type: object
    name: barrel of lamp oil
    coordinates: [1400, 790, 0]
    view: [1240, 800]
    size: [210, 220]
    actions:
      - {id: look, effect: [{look: []}, {talk: ["Plenty of oil, ninety steps from where it is needed."]}]}

  - {id: gurgle, type: sound, sound: pump}
  - id: pump
    type: object
    name: pump
    coordinates: [1425, 566, 0]
    view: [1570, 800]
    box_collision: yes
    actions:
      - {id: look, effect: [{look: []}, {talk: [It draws oil from the barrel.]}]}
      - id: [use, move]
        if: {can: not placed}
        effect: [{look: []}, {talk: ["With nothing under the spout, I would only oil the floor."]}]
      - id: [use, move]
        effect:
          - goto: []
          - system: [wait]
          - system: [lock]
          - play: [animation, action, 0.5]
          - system: [wait]
          - play: [sound, gurgle]
          - add: [strokes, 1]
          - system: [unlock]

  - id: strokes
    type: integer
    triggers:
      - {value: 1, effect: [{talk: ["A cough, and one drop."]}]}
      - {value: 2, effect: [{talk: [Half full. Once more.]}]}
      - value: 3
        effect:
          - set: [state, can, none]
          - set: [state, oil, inventory]
          - play: [sound, chime]
          - talk: [Full to the brim.]

  - id: oil
    type: object
    name: full oil can
    states: [none, inventory]
    actions:
      - {id: look, effect: [{look: []}, {talk: [One night's worth of light.]}]}
      - id: use
        target: clockwork
        effect: [{look: []}, {talk: [It is lamp oil. The burner needs it more.]}]
      - id: use
        target: burner
        effect:
          - goto: []
          - system: [wait]
          - system: [lock]
          - play: [animation, action, 0.5]
          - system: [wait]
          - play: [sound, splash]
          - set: [state, oil, none]
          - set: [state, burner, filled]
          - talk: [Not a drop spilt.]
          - system: [unlock]

  - id: rag
    type: object
    name: rag
    coordinates: [1250, 250, 0]
    view: [1190, 790]
    box_collision: yes
    states: [hanging, inventory]
    actions:
      - {id: look, effect: [{look: []}, {talk: [As dry as a biscuit.]}]}
      - id: take
        state: hanging
        effect: [{look: []}, {talk: [I would need to be twice as tall.]}]
      - id: use
        target: lens
        effect: [{look: []}, {talk: ["Dry, it only moves the soot about."]}]
      - id: use
        target: [kettle, tea]
        effect: [{look: []}, {talk: [Tea would leave the lens browner than it is.]}]
      - id: use
        target: pool
        effect:
          - goto: []
          - system: [wait]
          - system: [lock]
          - play: [animation, action, 0.5]
          - system: [wait]
          - play: [sound, splash]
          - set: [state, rag, none]
          - set: [state, wet_rag, inventory]
          - talk: ["Pardon me, starfish."]
          - system: [unlock]

  - id: wet_rag
    type: object
    name: wet rag
    states: [none, inventory]
    actions:
      - {id: look, effect: [{look: []}, {talk: [It is dripping into my pocket.]}]}
      - id: use
        target: lens
        effect:
          - goto: []
          - system: [wait]
          - system: [lock]
          - play: [animation, action, 0.5]
          - system: [wait]
          - talk: [Each wipe smears the panes beside it. This needs some thought.]
          - system: [wait]
          - lua: [clean_lens]
          - system: [wait]
          - if: {lens: clean}
            then:
              - set: [state, wet_rag, none]
              - play: [sound, chime]
              - talk: [I can see myself in it. Nine times.]
            else:
              - talk: [I will come back to it.]
          - system: [unlock]
