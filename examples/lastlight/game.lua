-- Keep the lantern burning until dawn. Your weapons fire by themselves, and you choose how they grow.
-- The title and the night are two levels, so that each attempt begins with fresh variables.

Game {
  title = "Last Light", id = "tickyard-last-light", players = 1,
  pixels = { 426, 240 }, scaling = "fit", font = "art/wick.fnt", sky = "#17121f",
  actions = { dash = { "space", "shift", "cross" }, pause = { "escape", "p", "start" } },
  controls = { left_stick = "walk" },
}

local Keeper = require "keeper"
local hud = require "hud"
local screens = require "screens"
local swarm = require "swarm"

Template("lamp", {
  sprite = { image = "art/sheet.png", frame_size = 16, frame = 17, glow = true },
  light = { range = 80, colour = "#ffb060" },
})

---@type Keeper
local keeper

---@param level? string
function init(level)
  LoadMap("churchyard.tmx")
  MakeObject { posori = {}, camera = { follow = "player" } }
  MakeObject { sound = { clip = "art/night.ogg", volume = 0.6 } }
  keeper = Keeper:new()
  state.kills, state.screen = 0, level == "night" and "night" or "title"
  if level == "night" then
    keeper:upgrade("spark")
    Task(swarm.run_night, keeper)
  end
end

function step(inputs, _, dt)
  screens[state.screen](keeper, inputs[1], dt)
  state.health, state.rank, state.foes = keeper.health, keeper.rank, swarm.count
end

function draw(canvas)
  hud.draw(canvas, keeper)
end
