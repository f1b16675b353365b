-- Edit this file while the game plays. From a terminal, `tickyard play .` starts it.

-- `pixels` makes it 2D, with y down. Without it a game is 3D, in metres.
Game {
  title = "My game", players = 1, pixels = { 320, 180 }, controls = { left_stick = "move" },
  id = "NEW_GAME_ID", -- saves go by this, so never change it
}

local SPEED = 90

-- A component is some properties, and what to do with them.
Component("coin", {
  properties = { worth = 1 },
  on_touch = function(self, other)
    if other.name ~= "player" then return end
    state.score = state.score + self.worth
    PlaySound("coin")
    Destroy(self)
  end,
})

-- A template is the components that an object starts with. A sprite with no image draws the collider.
Template("coin", { posori = {}, coin = {}, collider = { sphere = 4 }, sprite = { tint = "gold" } })
Template("wall", { posori = {}, collider = { box = { 4, 30 }, solid = true }, sprite = { tint = "grey" } })

-- Every variable rewinds and saves by itself. `state` is the table that tests can read.
local player ---@type Object

function init()
  state.score = 0
  player = Object(MakeObject {
    name = "player", posori = { position = { 60, 90 } },
    collider = { box = { 6, 6 } }, locomotion = {}, sprite = { tint = "blue" },
  })
  MakeObject { template = "wall", posori = { position = { 160, 90 } } }
  MakeObject { template = "coin", posori = { position = { 110, 90 } } }
  MakeObject { template = "coin", posori = { position = { 240, 90 } }, coin = { worth = 5 }, collider = { sphere = 7 } }

  -- A task is a function that can wait.
  Task(function()
    while #Objects("coin") > 0 do Wait() end
    Finish("All the coins!")
  end)
end

-- Called 60 times a second. `locomotion` then moves the player, and walls stop him.
---@param inputs Input[]
function step(inputs)
  local stick = inputs[1].left
  player.locomotion.velocity = { stick.x * SPEED, -stick.y * SPEED }
end

---@param canvas Canvas
function draw(canvas)
  canvas:text("Score " .. state.score, { 6, 4 })
end
