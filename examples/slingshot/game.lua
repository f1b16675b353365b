-- Knock out every imp with three stones. Pull back from the sling with the mouse, or aim with the stick.
Game {
  title = "Slingshot", players = 1, pixels = { 640, 360 }, scaling = "fit", sky = "#a9dcf0",
  controls = { left_stick = "aim", triangle = "let go", select = "start again" },
}

local LEVELS = require "levels"
local GRAVITY, SLING, LONGEST_PULL, POWER = 500, Vector(96, 252), 56, 10.5
local INK = "#24405a"
local level, stones, pull, pulling, flying, knocked_out = 1, 3, Vector(-38, 18), false, false, 0

---@param thing any
---@param colour string
local function shatter(thing, colour)
  Burst(thing, { count = 16, speed = 130, gravity = GRAVITY, life = 0.7, size = 4, shape = "square", spin = 400, colour = colour })
  Destroy(thing)
end

-- An impulse divided by a mass is a change of speed, so these limits are in pixels a second.
Component("frail", {
  properties = { limit = 110, colour = "white" },
  on_impact = function(self, _, impulse)
    if impulse / self.body.mass < self.limit then return end
    PlaySound("hit", { pitch = 1.3 })
    shatter(self, self.colour)
  end,
  step = function(self) if self.posori.position.y > 420 then Destroy(self) end end,
})
Component("stone", {
  on_impact = function(_, _, impulse) if impulse > 500 then Shake(2) PlaySound("hit", { pitch = 0.6 }) end end,
})
Component("imp", {})

Template("ground", { collider = { solid = true }, sprite = { tint = "#7a5a3c" } })
Template("wood", { body = { gravity = GRAVITY, mass = 1.5, friction = 0.7 }, sprite = { tint = "#c98d4b", round = 1.5 } })
Template("roof", { template = "wood", sprite = { tint = "#b8503c" } })
Template("glass", { template = "wood", body = { mass = 0.8 }, frail = { limit = 160 }, sprite = { tint = "#eafcff", opacity = 0.85 } })
Template("rock", { template = "wood", body = { mass = 8, spin_damping = 0.3 }, sprite = { tint = "#6d7484" } })
Template("imp", {
  imp = {}, frail = { colour = "#8a4fd0" }, collider = { sphere = 10 }, sprite = { tint = "#8a4fd0" },
  body = { gravity = GRAVITY, spin_damping = 3 },
})
Template("stone", {
  stone = {}, collider = { sphere = 8 }, sprite = { tint = "#3d4250" },
  body = { gravity = GRAVITY, mass = 4, bounce = 0.25, spin_damping = 2 },
})

---@param number integer?
function init(number)
  level = number or 1
  MakeObject { template = "ground", posori = { position = { 320, 350 } }, collider = { box = { 400, 30 } } }
  LEVELS[level].build()
end

local function let_go()
  local stone = MakeObject { template = "stone", posori = { position = SLING + pull } }
  Push(stone, -pull * POWER * Object(stone).body.mass)
  PlaySound("jump", { pitch = 0.7 })
  stones, flying, state.shots = stones - 1, true, 4 - stones
  After(1.5, function() flying = false end)
  if stones == 0 then After(7, function() if knocked_out == 0 then Restart() end end) end
end

---@param input Input
---@param dt number
local function aim(input, dt)
  local pointer = input.pointer
  pulling = pulling or (pointer.pressed and pointer.world:distance(SLING) < 2 * LONGEST_PULL)
  pull = (pulling and pointer.world - SLING or pull + Vector(-input.left.x, input.left.y) * 45 * dt):limited(LONGEST_PULL)
  local released = pulling and not pointer.held
  pulling = pulling and not released
  if (released and pull:length() > 10) or input.pressed.triangle then let_go() end
end

---@param inputs Input[]
---@param dt number
function step(inputs, _, dt)
  state.imps = #Objects("imp")
  if inputs[1].pressed.select then Restart() end
  if state.imps > 0 then
    if stones > 0 and not flying then aim(inputs[1], dt) end
    return
  end
  knocked_out = knocked_out + 1
  if knocked_out == 1 then PlaySound("win") end
  if knocked_out == 90 then
    if level < #LEVELS then LoadLevel(level + 1) else Finish("Every imp is out") end
  end
end

---@param canvas Canvas
local function draw_scenery(canvas)
  canvas:circle({ 300, 60 }, 26, { behind = true, colour = "#fff6cf" })
  for _, hill in ipairs { { 90, 420, 190, "#93cdb4" }, { 520, 470, 260, "#93cdb4" }, { 300, 480, 220, "#7bbf96" } } do
    canvas:circle({ hill[1], hill[2] }, hill[3], { behind = true, colour = hill[4] })
  end
  canvas:rect({ 320, 323 }, { 640, 6 }, { colour = "#5aa84f" })
  for tied in Each("joint") do
    local ends = JointEnds(tied)
    if ends and tied.joint.kind == "rope" then canvas:line(ends[1], ends[2], { behind = true, colour = "#4a3826" }) end
    if ends then canvas:circle(ends[2], 2.5, { colour = "#4a3826" }) end
  end
  for imp in Each("imp") do
    canvas:push { position = imp.posori.position, angle = imp.posori.orientation.yaw }
    for _, side in ipairs { -1, 1 } do
      canvas:polygon({ { side * 3, -9 }, { side * 9, -14 }, { side * 9, -4 } }, { colour = "#8a4fd0" })
      canvas:circle({ side * 4 - 1, -2 }, 3)
      canvas:circle({ side * 4 - 2, -2 }, 1.4, { colour = "black" })
    end
    canvas:pop()
  end
end

---@param canvas Canvas
local function draw_sling(canvas)
  local loaded = stones > 0 and not flying
  local wood, pouch = { colour = "#6b4526", width = 5 }, loaded and SLING + pull or SLING
  canvas:line(SLING + { 0, 28 }, SLING + { 0, 68 }, wood)
  for _, side in ipairs { -1, 1 } do
    canvas:line(SLING + { 0, 28 }, SLING + { side * 10, 0 }, wood)
    canvas:line(SLING + { side * 10, 0 }, pouch, { colour = "#38261a", width = 2 })
  end
  for spare = 1, stones - (loaded and 1 or 0) do canvas:circle({ 76 - spare * 18, 312 }, 8, { colour = "#3d4250" }) end
  if not loaded then return end
  canvas:circle(pouch, 8, { colour = "#3d4250" })
  for dot = 1, 9 do
    local time = dot * 0.055
    canvas:circle(pouch - pull * POWER * time + { 0, GRAVITY * time * time / 2 }, 2, { opacity = 1 - dot / 11 })
  end
end

---@param canvas Canvas
function draw(canvas)
  draw_scenery(canvas.world)
  draw_sling(canvas.world)
  canvas:text(("%d. %s"):format(level, LEVELS[level].name), { 12, 10 }, { size = 16, colour = INK, outline = 0 })
  if level == 1 and stones == 3 then
    canvas:text("Pull the stone back, and let go", { 12, 32 }, { size = 12, colour = INK, outline = 0 })
  end
end
