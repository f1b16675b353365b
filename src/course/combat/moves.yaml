# The melee of a course. A layout's `moves FILE.yaml` is read over this, so it need hold only what differs.
# Times are in frames of 1/30 s on either profile. Distances are in metres, and angles in degrees.

rules:
  reach: 2.2            # The victim is the nearest within this and `cone` of the stick or the facing,
  cone: 54
  close_reach: 1.8      # or else the nearest within this, at any angle.
  strike_distance: 1    # The attacker slides in to this.
  lock_range: 8
  cross_delay: 3        # Cross starts on its release, or this long after its press.
  tackle_delay: 6       # Circle grabs if it is let go by then, and otherwise tackles.

  reaction: 12
  stun: 22.5
  knockdown: 60
  rise: 20

  power: 400
  power_refill: 60      # A second.
  power_drain: 15       # A second, in a hold.
  struggle: 25          # What each of a held player's presses takes from the holder's power.

  grab_range: 3.12
  hold_distance: 0.8
  grab: 20
  spin: 20
  throw_stick: 0.25     # Circle throws with the stick past this.
  wall_range: 2         # A wall this near to the victim, along a throw, makes it a wall throw.
  tackle_range: 3.75
  tackle: 42

  mug: 150              # For this long in all, keep the stick within `mug_angle` of a hidden angle,
  mug_angle: 50
  mug_jump: 75          # which changes this often.

fighters:
  engage: 5
  give_up: 30
  pause: [22.5, 30]     # On coming into reach.
  every: 120            # From one attack to the next,
  every_if_targeted: 60 # or this, while its victim is locked on to it or attacking it.
  grab_weight: 55
  tackle_weight: 55

moves:
  S:   { from: stand, button: square, damage: 17, hit: 2,  chain: [6, 15],  idle: 20, pose: jab,      weight: 10 }
  SS:  { from: S,     button: square, damage: 36, hit: 4,  chain: [6, 15],  idle: 20, pose: straight, weight: 30 }
  SSS: { from: SS,    button: square, damage: 53, hit: 7,  idle: 26, effect: stun,    pose: uppercut, weight: 60 }
  SSX: { from: SS,    button: cross,  damage: 61, hit: 7,  idle: 30,                  pose: kick,     weight: 60 }
  SX:  { from: S,     button: cross,  damage: 44, hit: 7,  idle: 19, effect: stun,    pose: headbutt, weight: 30 }
  X:   { from: stand, button: cross,  damage: 26, hit: 8,  chain: [10, 20], idle: 30, pose: hook,     weight: 10 }
  XX:  { from: X,     button: cross,  damage: 53, hit: 10, idle: 30,                  pose: hammer,   weight: 30 }
  XS:  { from: X,     button: square, damage: 44, hit: 9,  idle: 30,                  pose: side_kick, weight: 30 }

  running:
    { from: run, button: either, damage: 20, hit: 2, idle: 21, effect: knockdown, push: 1, lunge: 1.2, pose: leap }
  charge:
    { from: sprint, button: cross, damage: 31, hit: 2, idle: 27, effect: knockdown, push: 1.8, lunge: 1.8,
      blockable: no, pose: shoulder, weight: 30 }
  stomp: { from: down,  button: either, damage: 34, hit: 2, idle: 20, pose: stomp, weight: 30 }
  pound: { from: mount, button: either, damage: 30, hit: 2, idle: 20, pose: pound, weight: 30 }
  knee:  { from: grab,  button: square, damage: 57, hit: 1, idle: 22, power: 40, pose: knee, weight: 50 }
  throw:
    { from: grab, button: circle, damage: 66, wall_damage: 264, hit: 8, idle: 30, effect: knockdown, power: 100,
      push: 2.5, pose: throw, weight: 75 }
