-- Each weapon is a task that fires, waits, and fires again.

local class = require "class"
local swarm = require "swarm"

---@class Weapon
---@field new fun(self: Weapon, keeper: Keeper): Weapon
---@field keeper Keeper
---@field level integer
---@field fire fun(self: Weapon): number Returns the seconds until the next time.
---@field draw? fun(self: Weapon, world: Canvas)
local Weapon = class()

---@param keeper Keeper
function Weapon:init(keeper)
  self.keeper, self.level = keeper, 1
  Task(function()
    Wait(0.2)
    while true do Wait(self:fire()) end
  end)
end

Component("spark", {
  properties = { velocity = { 0, 0, 0 }, damage = 1, pierces = 1, last = 0 },
  step = function(self, dt)
    self.posori.position = self.posori.position + self.velocity * dt
    local hit = swarm.within(self.posori.position, 3)[1]
    if not hit or hit == self.last then return end
    swarm.hurt(hit, self.damage)
    self.last, self.pierces = hit, self.pierces - 1
    if self.pierces == 0 then Destroy(self) end
  end,
})

---Shoots at the nearest foe.
---@class Spark: Weapon
local Spark = class(Weapon)

function Spark:fire()
  local here = self.keeper:position()
  local aim
  for radius = 30, 150, 30 do
    for _, id in ipairs(swarm.within(here, radius)) do
      local way = Object(id).posori.position - here
      aim = (not aim or way:length() < aim:length()) and way or aim
    end
    if aim then break end
  end
  if not aim then return 0.1 end
  for shot = 1, self.level do
    local way = aim:normalised():turned(11 * (shot // 2) * (-1) ^ shot)
    After(0.9, Destroy, MakeObject {
      posori = { position = here, orientation = { yaw = way:heading() + 90 } },
      spark = { velocity = way * 200, damage = 2 + self.level // 3, pierces = 1 + self.level // 2 },
      sprite = { image = "art/sheet.png", frame_size = 16, frame = 9, glow = true, order = 5 },
      light = { range = 26, colour = "#ffb060", brightness = 0.7 },
    })
  end
  PlaySound("shoot", { volume = 0.18, pitch = 1.2 + math.random() / 4 })
  return 0.8 - 0.06 * self.level
end

---Flames that circle the keeper.
---@class Halo: Weapon
local Halo = class(Weapon)

---@return Vector[]
function Halo:flames()
  local places = {}
  for index = 1, self.level + 1 do
    places[index] = self.keeper:position() + Vector(0, 26 + self.level):turned(190 * Time() + 360 * index / (self.level + 1))
  end
  return places
end

function Halo:fire()
  for _, at in ipairs(self:flames()) do
    for _, id in ipairs(swarm.within(at, 7)) do swarm.hurt(id, 1 + self.level / 3) end
  end
  return 0.1
end

---@param world Canvas
function Halo:draw(world)
  for _, at in ipairs(self:flames()) do
    world:sprite("art/sheet.png", at, { frame_size = 16, frame = 10, glow = true })
    world:light(at, 28, { colour = "#ff9040", brightness = 0.6 })
  end
end

---A ring of light that burns all that is near.
---@class Flare: Weapon
---@field ring? { at: Vector, radius: number, share: number }
local Flare = class(Weapon)

function Flare:fire()
  local ring = { at = self.keeper:position(), radius = 42 + 9 * self.level, share = 0 }
  self.ring = ring
  Tween(ring, "share", 1, 0.4, "out")
  Burst(ring.at, { count = 90, speed = 5 * ring.radius, drag = 5, life = 0.6, colour = "#ffd75e", end_colour = "#cf4444", blend = "add" })
  Shake(2, 0.2)
  PlaySound("explosion", { volume = 0.3, pitch = 1.4 })
  for _, id in ipairs(swarm.within(ring.at, ring.radius)) do swarm.hurt(id, 1 + self.level) end
  return 3.6 - 0.35 * self.level
end

---@param world Canvas
function Flare:draw(world)
  local ring = self.ring
  if ring and ring.share < 1 then
    world:circle(ring.at, ring.radius * ring.share, { outline = 3, colour = "#ffd75e", opacity = 1 - ring.share, blend = "add" })
    world:light(ring.at, 2 * ring.radius, { colour = "#ffd9a0", brightness = 1 - ring.share })
  end
end

return { spark = Spark, halo = Halo, flare = Flare }
