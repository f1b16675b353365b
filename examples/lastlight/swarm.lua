-- The things that come out of the dark, and what they leave behind.

local FOE_LAYER, PICKUP_LAYER, MOST_EMBERS = 2, 4, 300
local NIGHT = ReadJson("night.json")
local YARD = Vector(1152, 832)

local swarm = { count = 0, dawn = NIGHT.dawn }
local embers = 0

---@param first integer
---@param size number
---@param speed number
---@param health number
---@param worth integer
local function foe(first, size, speed, health, worth)
  return {
    posori = {}, collider = { sphere = size, layer = FOE_LAYER }, generic = { health = health, worth = worth },
    locomotion = { goal = "player", speed = speed, spacing = 2 * size + 1 },
    sprite = { image = "art/sheet.png", frame_size = 16, frame = first }, animation = { frames = { first, first + 1 }, rate = speed / 6 },
  }
end

Template("shade", foe(1, 4, 24, 2, 1))
Template("moth", foe(3, 4, 44, 1, 1))
Template("brute", foe(5, 6, 17, 14, 5))

Component("pickup", { properties = { embers = 0, health = 0 } })
Template("pickup", {
  posori = {}, pickup = {}, collider = { sphere = 3, layer = PICKUP_LAYER },
  sprite = { image = "art/sheet.png", frame_size = 16, order = -1, glow = true },
})

---@param at Vector
---@param radius number
---@return integer[] ids
function swarm.within(at, radius) return World.overlap { position = at, sphere = radius, mask = FOE_LAYER } end

---@param at Vector
---@param worth integer
local function drop(at, worth)
  if math.random(120) == 1 then
    MakeObject { template = "pickup", posori = { position = at }, pickup = { health = 1 }, sprite = { frame = 11 } }
  elseif embers < MOST_EMBERS or worth > 1 then
    embers = embers + 1
    MakeObject { template = "pickup", posori = { position = at }, pickup = { embers = worth }, sprite = { frame = worth > 1 and 8 or 7 } }
  end
end

---@param id integer
---@param damage number
function swarm.hurt(id, damage)
  local victim = assert(Object(id))
  victim.generic.health = victim.generic.health - damage
  if victim.generic.health > 0 then
    victim.sprite.flash = 1
    Tween(victim, "sprite.flash", 0, 0.1, "step")
    return
  end
  Burst(victim, { count = 7, speed = 60, drag = 5, life = 0.45, size = 2.5, shape = "square", colour = "#c9b6e8", end_colour = "#54407c" })
  drop(victim.posori.position:copy(), victim.generic.worth)
  Destroy(victim)
  swarm.count, state.kills = swarm.count - 1, state.kills + 1
end

---@param keeper Keeper
function swarm.draw_in_pickups(keeper)
  local here = keeper:position()
  for _, id in ipairs(World.overlap { position = here, sphere = keeper.reach, mask = PICKUP_LAYER }) do
    local item = assert(Object(id))
    item.posori.position = item.posori.position:towards(here, 3)
    if item.posori.position:distance(here) < 4 then
      keeper.embers = keeper.embers + item.pickup.embers
      keeper.health = math.min(keeper.health + item.pickup.health, keeper.most_health)
      embers = embers - math.sign(item.pickup.embers)
      PlaySound("coin", { volume = 0.25, pitch = 1 + keeper.embers / keeper:embers_needed() / 2 })
      Destroy(item)
    end
  end
end

---Tries one place that is out of sight.
---@param kind string
---@param centre Vector
function swarm.spawn(kind, centre)
  local at = centre + Vector(0, 250 + 110 * math.random()):turned(360 * math.random())
  local inside = at.x > 24 and at.y > 24 and at.x < YARD.x - 24 and at.y < YARD.y - 24
  if inside and #World.overlap { position = at, sphere = 7, solid = true } == 0 then
    MakeObject { template = kind, posori = { position = at } }
    swarm.count = swarm.count + 1
  end
end

---A task. Each wave lasts until the next, and keeps the yard filled up to its `most`.
---@param keeper Keeper
function swarm.run_night(keeper)
  for index, wave in ipairs(NIGHT.waves) do
    local next_wave = NIGHT.waves[index + 1]
    state.banner, state.banner_at = wave.banner, Time()
    repeat
      for _ = 1, math.min(wave.each_half_second, wave.most - swarm.count) do
        swarm.spawn(wave.kinds[math.random(#wave.kinds)], keeper:position())
      end
      Wait(0.5)
    until Time() >= (next_wave and next_wave.at or NIGHT.dawn)
  end
  state.dawn = true
end

return swarm
