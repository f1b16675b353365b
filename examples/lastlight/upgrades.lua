-- What the level-up menu offers.

local weapons = require "weapons"

---@class Upgrade
---@field id string
---@field name string
---@field detail string
---@field frame integer Of its picture in the sheet.
---@field most integer The highest level.
---@field apply fun(keeper: Keeper, level: integer)

---@param id string
---@return fun(keeper: Keeper, level: integer)
local function arm(id)
  return function(keeper, level)
    keeper.weapons[id] = keeper.weapons[id] or weapons[id]:new(keeper)
    keeper.weapons[id].level = level
  end
end

---@type Upgrade[]
local ALL = {
  { id = "spark", name = "Spark", detail = "One more spark, and sooner", frame = 12, most = 7, apply = arm("spark") },
  { id = "halo", name = "Halo", detail = "More flames circle you", frame = 13, most = 7, apply = arm("halo") },
  { id = "flare", name = "Flare", detail = "A wider ring of fire, more often", frame = 14, most = 7, apply = arm("flare") },
  { id = "boots", name = "Boots", detail = "Walk and dash faster", frame = 15, most = 4,
    apply = function(keeper) keeper.speed = keeper.speed + 8 end },
  { id = "oil", name = "Oil", detail = "See further, and draw embers in", frame = 16, most = 4,
    apply = function(keeper) keeper.reach, keeper.body.light.range = keeper.reach + 18, keeper.body.light.range + 25 end },
  { id = "heart", name = "Heart", detail = "Heal, and gain a heart", frame = 11, most = 99,
    apply = function(keeper)
      keeper.most_health = math.min(keeper.most_health + 1, 10)
      keeper.health = math.min(keeper.health + 3, keeper.most_health)
    end },
}

local upgrades = {}

---@param id string
---@return Upgrade
function upgrades.named(id)
  for _, upgrade in ipairs(ALL) do
    if upgrade.id == id then return upgrade end
  end
  error("there is no upgrade " .. id)
end

---@param levels table<string, integer>
---@return Upgrade[] offers Three at most, chosen at random.
function upgrades.offer(levels)
  local offers = {}
  for _, upgrade in ipairs(ALL) do
    if (levels[upgrade.id] or 0) < upgrade.most then table.insert(offers, math.random(#offers + 1), upgrade) end
  end
  return { table.unpack(offers, 1, math.min(#offers, 3)) }
end

return upgrades
