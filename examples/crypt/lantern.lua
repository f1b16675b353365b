-- A lantern in the player's hand. The layout's lamps are baked, but this light moves.

function init()
  Player(1).hud.health, Player(1).hud.stamina, Player(1).hud.goals = false, false, false
  MakeObject {
    name = "lantern",
    posori = {},
    attachment = { to = Player(1), bone = "hand_right" },
    rendermesh = { mesh = "lantern.glb", shadow = false },
    light = { colour = { 1, 0.7, 0.36 }, range = 6, offset = { 0, 0, -0.28 } },
  }
end

function step()
  Object("lantern").light.brightness = 1 + 0.12 * state.embers + 0.05 * math.sin(Time() * 11)
end
