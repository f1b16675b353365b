-- Collect every gem to open the door, and reach the pad behind it.
-- The engine moves nothing here: the game asks about shapes, and decides what the answers mean.

Game {
  players = 1,
  title = "Collector",
  sky = { 0.13, 0.15, 0.26 }, sun = { -0.5, 0.4, -0.75 }, sunlight = { 0.5, 0.46, 0.44 }, ambient = { 0.3, 0.33, 0.46 }, fog = 90,
  controls = { left_stick = "move", triangle = "jump" },
}

local SPEED, JUMP, GRAVITY = 6, 8.5, 24
local HALF_HEIGHT, MAGNET_RADIUS, MAGNET_SPEED = 0.5, 2.2, 7
local BLOCKS, GEMS, GOAL = 1, 2, 4 -- layers
local NEEDED = 8

local player ---@type Object
local door ---@type Object
local rise = 0 -- how fast the player is going up

Template("block", { posori = {}, collider = { box = 0.5, layer = BLOCKS }, rendermesh = { tint = "#8f9bc4", texture = "grid" } })
Template("crate", { template = "block", rendermesh = { tint = "orange" } })

Component("spin", {
  properties = { rate = 120 },
  step = function(self, dt)
    self.posori.orientation.yaw = self.posori.orientation.yaw + self.rate * dt
  end,
})

Template("gem", {
  posori = {}, spin = {},
  collider = { sphere = 0.35, layer = GEMS },
  rendermesh = { mesh = "gem", scale = 0.7, tint = { 0.5, 1.6, 1.7 } },
  light = { colour = "cyan", range = 3, brightness = 0.9 },
})

---A block by the middle of its base and its whole size.
---@param template string
---@param at number[]
---@param size number[]
---@return integer
local function block(template, at, size)
  local half = Vector(size[1], size[2], size[3]) / 2
  return MakeObject { template = template, posori = { position = { at[1], at[2], at[3] + half.z } }, collider = { box = half } }
end

local function build_yard()
  Object(block("block", { 0, 2, -1 }, { 20, 24, 1 })).rendermesh.tint = "#5b6590"
  for _, side in ipairs { -1, 1 } do
    block("block", { side * 9.5, 2, 0 }, { 1, 24, 2 })
    block("block", { side * 5.25, 8, 0 }, { 7.5, 1, 2 })
  end
  block("block", { 0, 13.5, 0 }, { 18, 1, 2 })
  block("block", { 0, -9.75, 0 }, { 18, 0.5, 0.6 })
  for stair = 1, 3 do
    block("crate", { -6, 2 * stair - 5, 0 }, { 2, 2, 0.7 * stair })
  end

  door = Object(block("crate", { 0, 8, 0 }, { 3, 0.3, 2 }))
  door.label = { text = "Locked" }
  MakeObject {
    name = "goal", posori = { position = { 0, 11, 0.05 } }, collider = { box = { 1, 1, 0.2 }, layer = GOAL },
    rendermesh = { mesh = "cylinder", scale = { 2.4, 2.4, 0.1 }, tint = "green", glow = true },
    light = { colour = "green", offset = { 0, 0, 1 }, range = 5 },
  }
end

-- A group: the bar and the gems are local to the hub, and turn with it.
local function build_carousel()
  local hub = MakeObject {
    name = "carousel", posori = { position = { 5, 2, 0.3 } }, spin = { rate = 40 },
    rendermesh = { mesh = "cylinder", scale = { 0.9, 0.9, 1 }, tint = "purple" },
  }
  MakeObject { template = "block", posori = { parent = hub }, collider = { box = { 2.6, 0.2, 0.3 } }, rendermesh = { tint = "purple" } }
  for _, side in ipairs { -1, 1 } do
    MakeObject { template = "gem", posori = { parent = hub, position = { 0, side * 2.2, 0.4 } } }
  end
end

function init()
  state.gems = 0
  build_yard()
  build_carousel()
  for _, at in ipairs { { 0, -2, 0.6 }, { 6, -6, 0.6 }, { -6, 1, 3.4 } } do
    MakeObject { template = "gem", posori = { position = at } }
  end
  MakeObject {
    name = "fountain", posori = { position = { -3, 5, 0.6 } }, spawner = { template = "gem", every = 1, max_alive = 1, total = 3 },
    rendermesh = { mesh = "ring", scale = 1.4, offset = { 0, 0, -0.5 }, tint = "cyan" },
  }
  player = Object(MakeObject {
    name = "player", posori = { position = { 0, -7, HALF_HEIGHT } },
    collider = { box = { 0.3, 0.3, HALF_HEIGHT }, layer = 0 }, rendermesh = { tint = { 1.5, 1.2, 0.3 } },
  })
  MakeObject { posori = {}, camera = { follow = "player", offset = { 0, -10, 8 } } }
end

function queries()
  local middle = player.posori.position
  return {
    Query.contacts_of(player),
    Query.ray { owner = player, origin = middle, direction = { 0, 0, -1 }, distance = HALF_HEIGHT + 0.05, mask = BLOCKS },
    Query.overlap { owner = player, position = middle, sphere = MAGNET_RADIUS, mask = GEMS },
  }
end

---@param gem Object
local function collect(gem)
  state.gems = state.gems + 1
  PlaySound("coin", { pitch = 1 + state.gems / 16 })
  Destroy(gem)
  if state.gems == NEEDED then
    door.label = nil
    Tween(door, "posori.position.z", -1.05, 1, "linear")
    PlaySound("door", { at = door })
  end
end

---The contacts are from where the player was at the end of the last step, so they are dealt with before he moves again.
---@param body component.posori
---@param contacts Contact[]
---@return boolean standing
local function touch(body, contacts)
  local standing = false
  for _, contact in ipairs(contacts) do
    local mine = contact.a == player.id
    local other, away = Object(mine and contact.b or contact.a), mine and -contact.normal or contact.normal
    if other.template == "gem" then
      collect(other)
    elseif other.name == "goal" then
      if not Finished() then PlaySound("win") end
      Finish()
    else
      body.position = body.position + away * contact.depth
      standing = standing or away.z > 0.7
    end
  end
  return standing
end

---@param inputs Input[]
---@param results Results
---@param dt number
function step(inputs, results, dt)
  local input, body = inputs[1], player.posori
  local standing = touch(body, results.contacts) or results.ray(player) ~= nil
  if standing and rise <= 0 then
    rise = input.pressed.triangle and JUMP or 0
    if rise > 0 then PlaySound("jump") end
  else
    rise = rise - GRAVITY * dt
  end
  body.position = body.position + Vector(input.left.x * SPEED, input.left.y * SPEED, rise) * dt
  if body.position.z < -12 then body.position, rise = { 0, -7, 3 }, 0 end

  for _, id in ipairs(results.overlaps(player)) do
    local gem = Object(id)
    if gem then gem.world_position = gem.world_position:towards(body.position, MAGNET_SPEED * dt) end
  end
end

---@param canvas Canvas
function draw(canvas)
  canvas:text("Gems " .. state.gems .. " / " .. NEEDED, { 24, 18 })
  canvas:bar({ 24, 50 }, { 200, 16 }, state.gems / NEEDED, { colour = "cyan" })
end
