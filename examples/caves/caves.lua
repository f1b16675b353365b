-- Generates a cave: layers of noise, a tunnel that is sure to lead to the exit, and then what lives along it.

---@class Biome
---@field rock string
---@field soil string
---@field cover string What grows or settles on its floors.
---@field pools string[]
---@field enemies string[]

---@type table<string, Biome>
local biomes = {
  Mossy_Hollows = { rock = "stone", soil = "dirt", cover = "moss", pools = { "water", "water", "oil", "slime", "lava" },
                    enemies = { "bat", "crawler", "bat", "crawler", "ember" } },
  Frozen_Seam = { rock = "ice", soil = "stone", cover = "frost", pools = { "water", "water", "poison", "oil" },
                  enemies = { "bat", "crawler", "ember" } },
  The_Furnace = { rock = "basalt", soil = "coal", cover = "basalt", pools = { "lava", "lava", "lava", "oil" },
                  enemies = { "ember", "bat", "ember", "crawler" } },
}

local START = Vector(70, 60)

---@generic T
---@param list T[]
---@return T
local function any_of(list)
  return list[math.random(#list)]
end

---@param material string
---@param options table
local function layer(material, options)
  options.seed = math.random(1000000)
  Atoms.noise(material, options)
end

---@param biome Biome
local function lay_rock(biome)
  Atoms.noise(biome.rock, { above = -1 })
  layer(biome.soil, { scale = 70, stretch = 2, octaves = 4, above = 0.02 })
  layer("coal", { scale = 40, stretch = 2, octaves = 3, above = 0.52 })
  layer("ore", { scale = 22, octaves = 3, above = 0.7 })
  layer("air", { scale = 80, stretch = 1.9, octaves = 4, above = 0.1 })

  -- A ragged wall all round.
  local size = Atoms.size()
  for along = 0, size.x, 6 do
    for side, at in ipairs { { along, 0 }, { along, size.y }, { 0, along }, { size.x, along } } do
      Atoms.line(biome.rock, at, at, 18 + 16 * Noise(along, 99 * side, { scale = 50, octaves = 3 }), { only = "air" })
    end
  end
end

-- It winds from side to side on its way down. Returns points along it.
---@return Vector[]
local function dig_tunnel()
  local size, seed = Atoms.size(), math.random(1000000)
  local points = { START }
  for step = 1, 200 do
    local share = step / 200
    local x = size.x / 2 - (size.x / 2 - START.x) * math.cos(share * 2.6 * math.pi)
    local y = START.y + share * (size.y - 130) + 26 * Noise(step, 0, { seed = seed, scale = 9 }) * math.sin(share * math.pi)
    points[step + 1] = Vector(x, y)
    Atoms.line("air", points[step], points[step + 1], 23 + 12 * Noise(step, 50, { seed = seed, scale = 4, octaves = 2 }))
  end
  return points
end

-- A place on a floor with room above it, away from the start.
---@return Vector
local function find_floor()
  local size = Atoms.size()
  while true do
    local at = Vector(math.random(30, math.floor(size.x) - 30), math.random(30, math.floor(size.y) - 90))
    local floor = Atoms.ray(at, at + Vector(0, 120), true)
    if floor and floor.distance > 18 and floor.material ~= "edge" and (floor.point - START):length() > 190 then
      return floor.point
    end
  end
end

---@param biome Biome
local function cover_floors(biome)
  local size = Atoms.size()
  for x = 0, size.x - 1, 2 do
    for y = 0, size.y - 1, 16 do
      local floor = Atoms.ray({ x, y }, { x, y + 16 })
      if floor and floor.distance > 0 and Noise(x, y, { scale = 90 }) > -0.15 then
        Atoms.line(biome.cover, floor.point, floor.point + Vector(1, math.random(4)), 1.3, { only = { biome.rock, biome.soil } })
      end
    end
  end
end

-- A mine's timbers: a deck on two legs, with something on it.
---@param foot Vector
local function build_deck(foot)
  local top = foot - Vector(0, 26)
  if Atoms.ray(top - Vector(24, 8), top + Vector(24, -8)) then
    return
  end
  Atoms.line("wood", top - Vector(22, 0), top + Vector(22, 0), 2, { only = "air" })
  Atoms.line("wood", top - Vector(14, 0), foot + Vector(-6, 14), 1.5, { only = "air" })
  Atoms.line("wood", top + Vector(14, 0), foot + Vector(6, 14), 1.5, { only = "air" })
  if math.random(2) == 1 then
    Atoms.crate("wood", top - Vector(8, 9), 11)
  else
    Atoms.line("gunpowder", top - Vector(4, 7), top + Vector(4, -7), 5, { only = "air" })
  end
end

-- Only where the ground is level enough to hold it.
---@param biome Biome
---@param middle Vector
local function sink_pool(biome, middle)
  local half = Vector(math.random(8, 26), 0)
  for _, rim in ipairs { middle - half - Vector(12, 0), middle + half + Vector(12, 0) } do
    if not Atoms.at(rim + Vector(0, 3)) or Atoms.at(rim - Vector(0, 14)) then
      return
    end
  end
  local liquid, surface = any_of(biome.pools), middle.y + 4
  for x = -half.x - 8, half.x + 8 do
    local share = x / (half.x + 9)
    local depth = math.sqrt(1 - share * share) * (5 + half.x / 3 + 5 * Noise(middle.x + x, surface, { scale = 12 }))
    local top = Vector(middle.x + x, surface)
    Atoms.line(biome.rock, top + Vector(0, 2), top + Vector(0, depth + 2), 3, { only = "air" })
    Atoms.fill("air", top - Vector(0, 6 + depth / 2), { 1, 6 + depth / 2 })
    Atoms.fill(liquid, top, { 1, depth })
  end
end

---@param foot Vector
local function grow_crystals(foot)
  for _ = 1, math.random(3, 5) do
    local tip = foot + Vector(math.random(-8, 8), -math.random(3, 9))
    Atoms.line("glowstone", foot + Vector(0, 3), tip, 0.8)
    Atoms.line("glowstone", foot + Vector(0, 3), (foot + tip) / 2, 1.8)
  end
end

---@param biome Biome
local function furnish(biome)
  for _ = 1, 40 do
    sink_pool(biome, find_floor())
  end
  for _ = 1, 16 do
    build_deck(find_floor())
    grow_crystals(find_floor())
  end
  for _ = 1, 5 do
    Spawn("chest", find_floor() - Vector(0, 6))
  end
  for _, ability in ipairs { "shotgun", "launcher", any_of { "flamer", "sprayer", "dash" } } do
    Spawn("pickup", find_floor() - Vector(0, 8), { ability = ability })
  end
  for _ = 1, 26 do
    Spawn(any_of(biome.enemies), find_floor() - Vector(0, 12))
  end
end

---@param level string
function init(level)
  local biome = biomes[level]
  state.kills = 0
  lay_rock(biome)
  local tunnel = dig_tunnel()
  for step = 0, 20 do
    local at = START + Vector(16 - 4 * step, 20 + step + 3 * Noise(step, 0, { scale = 3 }))
    Atoms.line(biome.soil, at, at, 3 + step)
  end
  cover_floors(biome)
  furnish(biome)

  local goal = tunnel[#tunnel]
  local legend = { air = "#000000", brick = "#b09070", glowstone = "#50f0e0", water = "#2f7fe0" }
  Atoms.stamp("shrine.png", goal - Vector(48, 36), { legend = legend })
  Spawn("exit", goal)
  for step = 4, #tunnel - 8, 11 do
    hang_lantern(tunnel[step])
  end
end

---@param _ Enemy
---@param killer Player|Enemy|nil
function on_kill(_, killer)
  local player = killer and Player(killer.id)
  if player and player.alive then
    state.kills = state.kills + 1
    player.health = player.health + 4
  end
end

-- The `forked_shot` perk.
---@param shot ShotHit
function fork(shot)
  for side = -1, shot.target and 1 or -2, 2 do
    local way = shot.direction + Vector(-shot.direction.y, shot.direction.x) * (0.4 * side)
    Fire("revolver", shot.position + way * 18, way, { owner = shot.owner })
  end
end
