-- All that is drawn and is not an object or a menu.

local swarm = require "swarm"

local NIGHT, MORNING = Vector(0.52, 0.46, 0.76), Vector(1.05, 0.88, 0.8)
local INK = "#17121f"

local hud = {}

---@param canvas Canvas
---@param text string
---@param at number[]
---@param options table
local function write(canvas, text, at, options)
  options.outline, options.outline_colour = 1, INK
  canvas:text(text, at, options)
end

---@param canvas Canvas
local function draw_title(canvas)
  local bob = math.round(2 * math.sin(2 * UnscaledTime()))
  canvas:text("LAST LIGHT", { 0, 18 + bob }, { anchor = "top", size = 40, colour = "#ffd75e", outline = 2, outline_colour = "#8a2a3c" })
  write(canvas, "Four minutes until dawn", { 0, 68 }, { anchor = "top", reveal = 25 * UnscaledTime() })
end

---@param canvas Canvas
---@param keeper Keeper
local function draw_status(canvas, keeper)
  local left = math.max(math.ceil(swarm.dawn - Time()), 0)
  canvas:rect({ 0, 0 }, { 426, 4 }, { colour = INK })
  canvas:rect({ 0, 0 }, { 426 * math.min(keeper.embers / keeper:embers_needed(), 1), 3 }, { colour = "#7ff0e6" })
  for heart = 1, keeper.most_health do
    local colour = heart > keeper.health and "#334" or "white"
    canvas:sprite("art/sheet.png", { 11 * heart - 10, 5 }, { frame_size = 16, frame = 11, colour = colour })
  end
  write(canvas, ("%d:%02d"):format(left // 60, left % 60), { 0, 4 }, { anchor = "top", size = 20 })
  write(canvas, ("Level %d\nBanished %d"):format(keeper.rank, state.kills), { -5, 6 }, { anchor = "top_right" })
  local age = Time() - state.banner_at
  if age < 5 and state.screen == "night" then
    write(canvas, state.banner, { 0, -26 }, { anchor = "bottom", reveal = 30 * age, opacity = math.min(5 - age, 1) })
  end
  if keeper.dash_charge < 1 then
    canvas.world:rect(keeper:position() + Vector(-6, 10), { 12 * keeper.dash_charge, 1 }, { anchor = "left", glow = true })
  end
end

---@param canvas Canvas
---@param keeper Keeper
function hud.draw(canvas, keeper)
  canvas:ambient(NIGHT:lerp(MORNING, state.banner and math.clamp((Time() - swarm.dawn) / 20 + 1, 0, 1) or 0))
  for _, weapon in pairs(keeper.weapons) do
    if weapon.draw then weapon:draw(canvas.world) end
  end
  if keeper.pain > 0 and not saved.calm then canvas:shader("art/pain.glsl", { amount = keeper.pain }) end
  if state.banner then
    draw_status(canvas, keeper)
  elseif state.screen == "title" then
    draw_title(canvas)
  end
end

return hud
