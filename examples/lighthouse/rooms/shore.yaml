# yaml-language-server: $schema=../../../schemas/room.json
name: The shore
background: shore
scale: [0.8, 1]
walkable: [[120, 805], [700, 805], [800, 785], [2760, 785], [2720, 975], [920, 975], [720, 868], [120, 868]]
blocked:
  - [[1190, 890], [1285, 825], [1505, 820], [1620, 886], [1530, 958], [1275, 958]]    # the pool
  - [[1690, 780], [1910, 780], [1910, 830], [1690, 830]]                              # Oswin
hints:
  - {if: {door: shut, knows_code: 0}, text: The keeper must know how to get in.}
  - {if: {door: shut, knows_code: 1}, text: "The tide table goes by the moon, and the moon is right up there."}
  - {if: {door: open, boathook: leaning}, text: That boathook on the jetty would reach high places.}
  - {if: {tin: inventory}, text: A gull cannot open a tin. I can.}
  - {if: {door: open, gull: guarding}, text: That gull would leave its nest for a fish.}
  - {if: {gull: none, crank: in_nest}, text: Nobody is guarding the nest now.}
  - {if: {rag: inventory}, text: The rock pool would wet this rag.}
  - {if: {tea: inventory}, text: Oswin's tea is getting cold.}
  - {if: {door: open}, text: There is more to do inside.}

content:
  - id: jetty
    type: origin
    coordinates: [300, 840]
    action:
      - play: [music, theme]
      - play: [sound, surf]
      - cutscene:
          - camera: [fadein, 1.5]
          - system: [wait]
          - talk: ["Last stop of the round: one postcard for the lighthouse."]
          - system: [wait]
          - camera: [target, 2400]
          - system: [wait]
          - talk: [That is odd. The lamp should be lit by now.]
          - system: [wait]
          - camera: [target, 300]
          - system: [wait]
  - {id: doorstep, type: origin, coordinates: [2450, 810], looking_right: no, action: [{play: [sound, surf]}, {camera: [fadein, 0.3]}]}

  - {id: theme, type: music, sound: theme, volume: 0.6}
  - {id: surf, type: sound, sound: surf, loop: yes, volume: 0.6}
  - {id: chime, type: sound, sound: chime}
  - {id: squawk, type: sound, sound: squawk}
  - {id: splash, type: sound, sound: splash}
  - {id: latch, type: sound, sound: door}

  - id: pocket
    type: action
    effect: [{play: [animation, action, 0.4]}, {play: [sound, chime]}]

  - id: postcard
    type: object
    name: postcard
    states: [inventory]
    actions:
      - {id: look, effect: [{look: []}, {talk: ["For Oswin, from his sister. I never read the post. She is coming on Friday's ferry."]}]}
      - id: [give, use]
        target: oswin
        effect:
          - goto: []
          - system: [wait]
          - system: [lock]
          - play: [animation, action, 0.5]
          - system: [wait]
          - set: [state, postcard, none]
          - talk: [oswin, "My sister, on Friday's ferry! But today is Friday."]
          - system: [wait]
          - talk: [oswin, If it hits the reef I shall never hear the end of it.]
          - system: [wait]
          - system: [unlock]

  - id: moon
    type: object
    name: moon
    coordinates: [760, 260, 0]
    size: [140, 140]
    actions:
      - {id: look, effect: [{look: []}, {talk: ["Full, and as round as a plate."]}]}

  - id: boat
    type: object
    name: post boat
    coordinates: [330, 786, 0]
    view: [330, 820]
    frames: 8
    duration: 2.4
    actions:
      - {id: look, effect: [{look: []}, {talk: [Two oars and no roof. The post office spares no expense.]}]}
      - id: use
        effect: [{look: []}, {talk: [I am not rowing home until that lamp is lit.]}]

  - id: boathook
    type: object
    name: boathook
    coordinates: [600, 800]
    view: [510, 825]
    box_collision: yes
    states: [leaning, inventory]
    actions:
      - {id: look, effect: [{look: []}, {talk: [For things that are just out of reach.]}]}
      - id: take
        state: leaning
        effect:
          - goto: []
          - system: [wait]
          - set: [state, boathook, inventory]
          - system: [trigger, pocket]
      - id: use
        target: [gull, crank]
        effect: [{look: []}, {talk: [It has a beak and it has friends. Bribery is safer.]}]
      - id: use
        target: rag
        state: hanging
        effect:
          - goto: []
          - system: [wait]
          - system: [lock]
          - play: [animation, action, 0.5]
          - system: [wait]
          - set: [state, rag, inventory]
          - play: [sound, chime]
          - talk: [Catch of the day.]
          - system: [unlock]

  - {id: nest, type: scenery, coordinates: [1020, 616, 0]}
  - id: crank
    type: object
    name: brass crank
    coordinates: [965, 600, 0]
    view: [900, 795]
    box_collision: yes
    states: [in_nest, inventory]
    actions:
      - {id: look, effect: [{look: []}, {talk: [A crank with a square end. It winds something up.]}]}
      - id: take
        if: {gull: guarding}
        effect:
          - goto: []
          - system: [wait]
          - system: [lock]
          - play: [animation, action, 0.5]
          - system: [wait]
          - play: [sound, squawk]
          - camera: [shake, 12, 0.4]
          - talk: [Ow! I need those fingers for sorting letters.]
          - system: [unlock]
      - id: take
        state: in_nest
        effect:
          - goto: []
          - system: [wait]
          - set: [state, crank, inventory]
          - system: [trigger, pocket]
      - id: use
        target: clockwork
        effect:
          - goto: []
          - system: [wait]
          - system: [lock]
          - play: [animation, action, 0.5]
          - system: [wait]
          - play: [sound, ratchet]
          - play: [animation, action, 1.3]
          - system: [wait]
          - set: [state, crank, none]
          - set: [state, clockwork, running]
          - talk: [That should turn until morning.]
          - system: [unlock]

  - id: gull
    type: object
    name: gull
    coordinates: [1065, 602, 0]
    view: [900, 795]
    frames: 6
    duration: 1.8
    states: [guarding]
    actions:
      - {id: look, effect: [{look: []}, {talk: ["It has the eyes of a thief, and it has not had dinner."]}]}
      - id: [talk, move, take]
        effect: [{look: []}, {play: [sound, squawk]}, {talk: [And the same to you.]}]
  - {id: gull_flight, type: animation, coordinates: [1270, 602, 0], length: 12, duration: 1}

  - id: pool
    type: object
    name: rock pool
    coordinates: [1405, 945, 0]
    view: [1170, 900]
    size: [350, 105]
    actions:
      - {id: look, effect: [{look: []}, {talk: ["Clean, cold water, with one tenant."]}]}

  - id: oswin
    type: character
    coordinates: [1800, 815]
    view: [1610, 825]
    looking_right: no
    actions:
      - {id: look, effect: [{look: []}, {talk: ["Oswin, the keeper. His foot is twice its usual size."]}]}
      - {id: [talk, goto], effect: [{goto: []}, {dialog: [chat]}]}

  - {id: met_oswin, type: integer}
  - {id: knows_code, type: integer}
  - {id: had_tea, type: integer}
  - id: chat
    type: dialog
    lines:
      - {if: {met_oswin: 1}, character: oswin, line: "How is it going?", goto: topics}
      - {character: oswin, line: "Ines! Thank goodness. The ferry is due, and the lamp is out."}
      - {character: oswin, line: "I cannot manage one stair, let alone ninety. You will have to light it.", effect: [{add: [met_oswin, 1]}]}
      - id: topics
        choices:
          - {line: "What happened to your foot?", once: yes, goto: foot}
          - {line: "How do I get in?", if: {door: shut}, goto: way_in}
          - {line: "What does the lamp need?", goto: lamp}
          - {line: "Have you got a match?", if: {had_tea: 0}, goto: match}
          - {line: Leave it to me., goto: end}
      - {id: foot, character: oswin, line: That gull stole my crank. I gave chase.}
      - {character: ines, line: "And?"}
      - {character: oswin, line: It turns out that only one of us can fly., goto: topics}
      - {id: way_in, character: oswin, line: The door locks itself. I set the code to the time of tonight's high tide.}
      - {character: ines, line: "Which is?"}
      - {if: {knows_code: 0}, effect: [{add: [knows_code, 1]}]}
      - {character: oswin, line: "If I could remember, I would not need a tide table.", goto: topics}
      - {id: lamp, character: oswin, line: "Oil in the burner, a clean lens, and the clockwork wound."}
      - {character: oswin, line: "Then one match. In that order, or near enough.", goto: topics}
      - {id: match, character: oswin, line: "In my pocket, but my fingers are too cold for the button."}
      - {character: oswin, line: A hot mug of tea would thaw them., goto: topics}

  - id: matches
    type: object
    name: matches
    states: [none, inventory]
    actions:
      - {id: look, effect: [{look: []}, {talk: [One left. No pressure.]}]}
      - id: [use, open]
        effect: [{look: []}, {talk: ["I have one match, and it is for the burner."]}]
      - id: use
        target: [burner, lens]
        if: {burner: dry}
        effect: [{look: []}, {talk: [The burner is dry. It would waste my only match.]}]
      - id: use
        target: [burner, lens]
        if: {lens: sooty}
        effect: [{look: []}, {talk: [No light would get through that soot.]}]
      - id: use
        target: [burner, lens]
        if: {clockwork: stopped}
        effect: [{look: []}, {talk: [A light that does not turn looks like a harbour. They would steer straight at it.]}]
      - {id: use, target: [burner, lens], effect: [{goto: [burner]}, {system: [wait]}, {system: [trigger, finale]}]}

  - id: board
    type: object
    name: tide table
    coordinates: [2063, 655, 0]
    view: [2063, 800]
    size: [200, 190]
    actions:
      - {id: [look, use, goto], effect: [{goto: []}, {system: [wait]}, {set: [visible, tides]}]}
  - {id: tides, type: window, skin: tides}

  - id: door
    type: object
    name: lighthouse door
    coordinates: [2450, 758, 0]
    view: [2450, 795]
    states: [shut, open]
    actions:
      - {id: look, effect: [{look: []}, {talk: ["Built to keep out the sea, and the post."]}]}
      - id: close
        state: open
        effect: [{look: []}, {talk: ["And type all that again? No."]}]
      - id: [goto, open, use]
        state: open
        effect:
          - goto: []
          - system: [wait]
          - system: [lock]
          - camera: [fadeout, 0.3]
          - system: [wait]
          - system: [load, workshop, doorway]
          - system: [unlock]
      - id: [goto, open, use]
        effect: [{goto: []}, {system: [wait]}, {talk: [Locked. There is a keypad beside it.]}]

  - id: lock
    type: object
    name: keypad
    coordinates: [2622, 640, 0]
    view: [2530, 795]
    size: [84, 106]
    actions:
      - {id: [look, use, goto], if: {door: shut}, effect: [{goto: []}, {system: [wait]}, {set: [visible, keypad]}]}
      - id: [look, use]
        effect: [{look: []}, {talk: [It has done its job.]}]
  - id: keypad
    type: code
    skin: keypad
    answer: [1, 9, 4, 2]
    on_success: [{play: [sound, latch]}, {set: [state, door, open]}, {talk: [Special delivery.]}]
    buttons:
      - {value: 1, coordinates: [40, 36, 110, 110]}
      - {value: 2, coordinates: [165, 36, 110, 110]}
      - {value: 3, coordinates: [290, 36, 110, 110]}
      - {value: 4, coordinates: [40, 161, 110, 110]}
      - {value: 5, coordinates: [165, 161, 110, 110]}
      - {value: 6, coordinates: [290, 161, 110, 110]}
      - {value: 7, coordinates: [40, 286, 110, 110]}
      - {value: 8, coordinates: [165, 286, 110, 110]}
      - {value: 9, coordinates: [290, 286, 110, 110]}
      - {value: 0, coordinates: [165, 411, 110, 110]}
