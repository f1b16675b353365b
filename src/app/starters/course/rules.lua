-- The course's own rules. Save this file and the running game changes.

-- A component is some properties, and what to do with them.
Component("coin", {
  properties = { worth = 1 },
  on_player = function(self)
    state.score = state.score + self.worth
    PlaySound("coin")
    Destroy(self)
  end,
})

-- A template is the components that an object starts with.
Template("coin", { coin = {}, collider = { sphere = 0.5 }, rendermesh = { mesh = "gem", scale = 0.6, tint = "gold", glow = true } })

-- Every variable rewinds and saves by itself. `state` is the table that tests can read.
local spare_jump = false

function init()
  state.score = 0
end

-- Called on every tick, before the player moves. This is a double jump.
---@param inputs Input[]
function step(inputs)
  local player = Player(1)
  if player.grounded then
    spare_jump = true
  elseif inputs[1].pressed.triangle and spare_jump then
    spare_jump = false
    player:consume("triangle")
    player.velocity.z = 7
    PlaySound("jump")
  end
end

---@param canvas Canvas
function draw(canvas)
  canvas:text("Score " .. state.score, { 24, 20 })
end
