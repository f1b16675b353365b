-- The player.

local class = require "class"
local swarm = require "swarm"
local upgrades = require "upgrades"

local SAFE_SECONDS, DASH_SECONDS, DASH_REST = 0.7, 0.18, 1.2

Template("keeper", {
  collider = { box = { 4, 5 }, layer = 8 }, locomotion = {},
  sprite = { image = "art/keeper.aseprite", order = 10, glow = true }, animation = { clip = "idle" },
  light = { range = 120, colour = "#ffb070", brightness = 1 },
  particles = {
    rate = 7, speed = 14, spread = 70, life = 0.9, size = 1.5, shape = "square", colour = "#ffd75e", blend = "add", offset = { 5, 1 },
  },
})

---@class Keeper
---@field new fun(self: Keeper): Keeper
---@field body Object
---@field health integer
---@field most_health integer
---@field speed number
---@field reach number How far away it draws embers in from.
---@field rank integer
---@field embers integer Towards the next rank.
---@field levels table<string, integer> Of each upgrade.
---@field weapons table<string, Weapon>
---@field offers? Upgrade[] Those that the player is choosing among.
---@field facing Vector
---@field dashing boolean
---@field dash_charge number From 0 to 1.
---@field safe_until number
---@field pain number From 0 to 1, for the picture.
local Keeper = class()

function Keeper:init()
  self.body = assert(Object("player"))
  self.health, self.most_health, self.speed, self.reach = 5, 5, 66, 30
  self.rank, self.embers, self.levels, self.weapons = 1, 0, {}, {}
  self.facing, self.dashing, self.dash_charge, self.safe_until, self.pain = Vector(1, 0), false, 1, 0, 0
end

---@return Vector
function Keeper:position() return self.body.posori.position:copy() end

---@return integer
function Keeper:embers_needed() return 2 + 3 * self.rank + self.rank * self.rank // 2 end

---@param id string
function Keeper:upgrade(id)
  self.levels[id] = (self.levels[id] or 0) + 1
  upgrades.named(id).apply(self, self.levels[id])
end

---A task.
function Keeper:dash()
  self.dashing, self.dash_charge, self.safe_until = true, 0, math.max(self.safe_until, Time() + 2 * DASH_SECONDS)
  self.body.locomotion.velocity = self.facing * 4 * self.speed
  Burst(self.body, { count = 14, speed = 70, drag = 5, life = 0.4, direction = -self.facing, spread = 80, colour = "#c9b6e8" })
  PlaySound("whoosh", { volume = 0.5 })
  Wait(DASH_SECONDS)
  self.dashing = false
  Tween(self, "dash_charge", 1, DASH_REST, "linear")
end

---A task that runs in real time, since it stops the game for a moment.
function Keeper:suffer()
  self.health, self.safe_until, self.pain = self.health - 1, Time() + SAFE_SECONDS, 1
  self.body.sprite.flash = 1
  Tween(self.body, "sprite.flash", 0, SAFE_SECONDS)
  Tween(self, "pain", 0, SAFE_SECONDS)
  Shake(6)
  PlaySound(self.health > 0 and "hit" or "lose")
  state.hit_stop = true
  Wait(0.09)
  state.hit_stop = false
end

---@param input Input
function Keeper:step(input)
  local stick = input.left:length() > 0 and input.left or input.right
  local way = Vector(stick.x, -stick.y)
  if not self.dashing then
    self.facing = way:length() > 0 and way:normalised() or self.facing
    self.body.locomotion.velocity = way * self.speed
    if input.pressed.dash and self.dash_charge == 1 then Task(self.dash, self) end
  end
  if way.x ~= 0 then
    self.body.sprite.flip = way.x < 0
    self.body.particles.offset = { 5 * math.sign(way.x), 1 }
  end
  self.body.animation.clip = way:length() > 0 and "run" or "idle"
  swarm.draw_in_pickups(self)
  if Time() > self.safe_until and #swarm.within(self:position(), 3) > 0 then Unscaled(self.suffer, self) end
end

return Keeper
