# The built-in tables. A game changes them, or adds to them, under the same keys.
statuses:
  burning: {duration: 2.5, damage: 7, colour: "#ffa633"}
  poisoned: {duration: 5, damage: 4, colour: "#cc80ff"}
  wet: {duration: 4, cures: burning, colour: "#80bfff", drips: yes}

materials:
  stone: {phase: fixed, density: 2.6, colour: "#6f7280", strength: 3, grain: 0.13, texture: rock}
  dirt: {phase: fixed, density: 1.6, colour: "#6b4a32", strength: 0.5, grain: 0.17, texture: soil}
  wood: {phase: fixed, density: 0.6, colour: "#a5743f", strength: 1.5, flammable: 0.025, grain: 0.14, texture: planks}
  metal: {phase: fixed, density: 7.8, colour: "#9aa7b8", strength: 9, grain: 0.05, texture: plates}
  ice: {phase: fixed, density: 0.9, colour: "#a8dcf5", opacity: 0.8, strength: 0.5, grain: 0.06, texture: crystal}

  sand: {phase: powder, density: 1.6, colour: "#dcbb72", grain: 0.11}
  snow: {phase: powder, density: 0.4, colour: "#eaf2fb", grain: 0.05}
  gunpowder: {phase: powder, density: 1.5, colour: "#4b4a55", flammable: 0.5, blast: 7, grain: 0.3}
  ash: {phase: powder, density: 1.2, colour: "#8b8682", grain: 0.18, listed: no}

  water: {phase: liquid, density: 1, colour: "#2f7fe0", opacity: 0.62, grain: 0.04, flow: 6, gives: wet}
  oil: {phase: liquid, density: 0.8, colour: "#5c4424", opacity: 0.92, grain: 0.06, flow: 4, flammable: 0.2}
  acid: {phase: liquid, density: 1.15, colour: "#8ff03c", opacity: 0.8, grain: 0.06, glow: 0.25, damage: 35}
  poison: {phase: liquid, density: 1.05, colour: "#a44fd6", opacity: 0.78, grain: 0.06, glow: 0.1, gives: poisoned}
  lava: {phase: liquid, density: 2.4, colour: "#ff6a1a", grain: 0.14, glow: 0.7, flow: 0.4, hot: yes,
         gives: burning, damage: 70}

  steam: {phase: gas, density: 0.0006, colour: "#dde6ee", opacity: 0.4}
  smoke: {phase: gas, density: 0.0009, colour: "#55555e", opacity: 0.55, grain: 0.2}
  gas: {phase: gas, density: 0.0007, colour: "#a9c95a", opacity: 0.35, flammable: 0.7}
  fire: {phase: fire, density: 0.0003, colour: "#ffa42b", opacity: 0.9, grain: 0.3, glow: 1, gives: burning}

  # What fixed things, powders and liquids are while they burn.
  ember: {phase: fixed, density: 0.5, colour: "#e8501c", strength: 0.5, grain: 0.35, glow: 0.7, hot: yes,
          gives: burning, listed: no}
  cinder: {phase: powder, density: 1.4, colour: "#ffd25e", grain: 0.3, glow: 1, hot: yes, gives: burning, listed: no}
  blaze: {phase: liquid, density: 0.7, colour: "#ff8420", grain: 0.3, glow: 0.9, flow: 2, hot: yes, gives: burning,
          listed: no}

reactions:
  # Burning out.
  - {a: fire, into: smoke, chance: 0.012}
  - {a: fire, into: air, chance: 0.09}
  - {a: smoke, into: air, chance: 0.004}
  - {a: ember, into: ash, chance: 0.001}
  - {a: ember, into: fire, chance: 0.008}
  - {a: cinder, into: fire, chance: 0.08}
  - {a: blaze, into: fire, chance: 0.02}
  - {a: [ember, blaze], b: air, into: [same, fire], chance: 0.12}

  # Heat and water.
  - {a: fire, b: water, into: [air, steam], chance: 0.25}
  - {a: fire, b: water, into: [air, water]}
  - {a: [ember, cinder], b: water, into: [ash, steam], chance: 0.5}
  - {a: blaze, b: water, into: [smoke, steam], chance: 0.03}
  - {a: lava, b: water, into: [stone, steam], chance: 0.5}
  - {a: fire, b: [snow, ice], into: [air, water], chance: 0.3}
  - {a: [ember, cinder, blaze, lava], b: [snow, ice], into: [same, water], chance: 0.2}
  - {a: steam, b: [snow, ice], into: [water, same], chance: 0.02}

  # Acid is used up as it eats. Metal holds it.
  - {a: acid, b: [dirt, wood, ice, sand, snow, gunpowder, ash], into: [gas, air], chance: 0.02}
  - {a: acid, b: [dirt, wood, ice, sand, snow, gunpowder, ash], into: [acid, air], chance: 0.03}
  - {a: acid, b: stone, into: [gas, air], chance: 0.012}
  - {a: acid, b: stone, into: [acid, air], chance: 0.008}
  - {a: acid, b: water, into: [poison, poison], chance: 0.1}
