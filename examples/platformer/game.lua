-- A side-on platformer, with the level as text. Hold jump to go higher, and land on the red walkers.
Game {
  title = "Platformer", players = 1, pixels = { 320, 180 }, sky = "#27304f",
  controls = { left_stick = "run", triangle = "jump" },
}

local LEVEL = [[
#                                                          #
#                                  o o                     #
#                                 -----                    #
#                 o                              o o o     #
#                ---                         =            F#
#         o                    ---                       ###
#        ---   ###                                       ###
#              ###    o             o                    ###
# P      o    ####  w     #      #  w   #                ###
###########  ##############   ##############^^^^^^^^^^^^^###
###########^^##############^^^##############################
]]
local TILE, RUN, JUMP, GRAVITY = 16, 110, 310, 900
local start, all_coins, grace, wanted = Vector(0, 0), 0, 0, 0

local function hurt()
  Object("player").posori.position = start
  PlaySound("lose")
end

Component("hazard", { on_touch = function(_, other) if other.name == "player" then hurt() end end })
Component("coin", {
  on_touch = function(self, other)
    if other.name ~= "player" then return end
    state.coins = state.coins + 1
    PlaySound("coin")
    Destroy(self)
  end,
})
Component("flag", { on_touch = function(_, other) if other.name == "player" then Finish() end end })
Component("walker", {
  properties = { speed = 30 },
  step = function(self)
    local ahead = self.posori.position + { math.sign(self.speed) * 8, 0 }
    local floor = World.ray { origin = ahead, direction = { 0, 1 }, distance = 12, solid = true }
    if self.locomotion.wall or (self.locomotion.grounded and not floor) then self.speed = -self.speed end
    self.locomotion.velocity.x = self.speed
  end,
  on_touch = function(self, other)
    if other.name ~= "player" then return end
    if other.locomotion.velocity.y <= 0 then return hurt() end
    other.locomotion.velocity.y = -JUMP * 0.7
    PlaySound("hit")
    Destroy(self)
  end,
})

---An animation that moves its object by `to`, and back again.
---@param seconds number
---@param to number[]
local function sway(seconds, to)
  return { relative = true, and_back = true, ease = "smooth", keys = { ["posori.position"] = { { 0, { 0, 0 } }, { seconds, to } } } }
end

local thin = { box = { 8, 2 }, offset = { 0, -6 }, one_way = true }
Template("#", { collider = { box = 8, solid = true }, sprite = { tint = "#5d76a8", size = 15, round = 2 } })
Template("-", { collider = thin, sprite = { tint = "#c9a66b" } })
Template("=", { template = "-", collider = { box = { 16, 2 } }, sprite = { tint = "cyan" }, animation = sway(2.5, { 9 * TILE, 0 }) })
Template("^", { hazard = {}, collider = { box = { 8, 4 }, offset = { 0, 4 } }, sprite = { tint = "orange" } })
Template("o", { coin = {}, collider = { sphere = 4 }, sprite = { tint = "gold" }, animation = sway(0.7, { 0, -3 }) })
Template("w", { walker = {}, collider = { box = { 6, 5 } }, locomotion = { gravity = GRAVITY }, sprite = { tint = "red", round = 4 } })
Template("F", { flag = {}, collider = { box = { 3, 8 } }, sprite = { tint = "green" }, label = { text = "Goal" } })
Template("P", { collider = { box = { 5, 7 } }, locomotion = { gravity = GRAVITY, max_fall = 320 }, sprite = { round = 3 } })

function init()
  state.coins = 0
  local row = 0
  for line in LEVEL:gmatch("[^\n]+") do
    for column, letter in line:gmatch("()(%S)") do
      local position = Vector(column - 0.5, row + 0.5) * TILE
      MakeObject { template = letter, name = letter == "P" and "player" or nil, posori = { position = position } }
    end
    row = row + 1
  end
  start, all_coins = Object("player").posori.position:copy(), #Objects("coin")
  MakeObject { posori = {}, camera = { follow = "player", confine = { 60 * TILE, row * TILE + 4 } } }
end

---@param inputs Input[]
---@param dt number
function step(inputs, _, dt)
  local input, player = inputs[1], Object("player")
  local velocity = player.locomotion.velocity
  -- A jump still works just after a ledge, and is remembered from just before a landing.
  grace = player.locomotion.grounded and 0.1 or grace - dt
  wanted = input.pressed.triangle and 0.1 or wanted - dt
  if grace > 0 and wanted > 0 then
    velocity.y, grace, wanted = -JUMP, 0, 0
    PlaySound("jump")
  end
  if input.released.triangle and velocity.y < 0 then velocity.y = velocity.y / 2 end
  velocity.x = math.approach(velocity.x, Finished() and 0 or input.left.x * RUN, 1100 * dt)
end

---@param canvas Canvas
function draw(canvas) canvas:text("Coins " .. state.coins .. " / " .. all_coins, { 22, 4 }) end
