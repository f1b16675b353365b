-- `state.screen` names the one of these that runs in each tick.

local upgrades = require "upgrades"

local KEPT_SCORES = 5

---@type table<string, fun(keeper: Keeper, input: Input, dt: number)>
local screens = {}

---@param title string
---@param more? table
---@return Menu
local function show(title, more)
  local options = { background = "#17121f", accent = "#ffd75e", colour = "#e8e0f5", dim = 0.35, round = false }
  for name, value in pairs(more or {}) do options[name] = value end
  local menu = ShowMenu(title, options)
  if menu.moved then PlaySound("blip", { volume = 0.25 }) end
  return menu
end

---@param screen string
local function visit(screen) state.screen, state.came_from = screen, state.screen end

function screens.title()
  local menu = show("", { anchor = "bottom", offset = { 0, -6 }, dim = 0, opacity = 0.7 })
  if menu:button("Light the lantern") then LoadLevel("night") end
  if menu:button("High scores", { enabled = saved.scores ~= nil }) then visit("scores") end
  if menu:button("Options") then visit("options") end
  if menu:button("Quit") then Quit() end
end

function screens.options()
  local menu = show("Options")
  menu:volume("Music", "music")
  menu:volume("Effects", "effects")
  menu:full_screen("Full screen")
  saved.calm = not menu:toggle("Red flash when hurt", not saved.calm)
  menu:controls("Change keys")
  if menu:button("Back") or menu.back then state.screen = state.came_from end
end

function screens.scores()
  local menu = show("High scores")
  for place, entry in ipairs(saved.scores) do menu:text(("%d.  %s  -  %d"):format(place, entry.name, entry.score)) end
  if menu:button("Back") or menu.back then LoadLevel("title") end
end

function screens.night(keeper, input, dt)
  if dt > 0 then keeper:step(input) end
  if keeper.health <= 0 or state.dawn then
    state.screen, state.score = "ending", state.kills + 5 * math.floor(Time()) + (state.dawn and 5000 or 0)
    if state.dawn then PlaySound("win") end
    Finish(false)
  elseif keeper.embers >= keeper:embers_needed() then
    keeper.embers, keeper.rank = keeper.embers - keeper:embers_needed(), keeper.rank + 1
    state.screen, keeper.offers = "level_up", upgrades.offer(keeper.levels)
    PlaySound("win", { volume = 0.4, pitch = 1.5 })
  elseif input.pressed.pause then
    state.screen = "pause"
  end
  state.menu_at = UnscaledTime()
  TimeScale((state.screen ~= "night" or state.hit_stop) and 0 or 1)
end

---A player who is still dashing about must not choose by accident.
---@return boolean
local function is_ready() return UnscaledTime() > state.menu_at + 0.35 end

function screens.level_up(keeper)
  local menu = show("Level " .. keeper.rank)
  for _, offer in ipairs(keeper.offers) do
    local level = keeper.levels[offer.id]
    local card = { detail = offer.detail, image = "art/sheet.png", frame_size = 16, frame = offer.frame, enabled = is_ready() }
    if menu:button(level and ("%s %d"):format(offer.name, level + 1) or offer.name .. " (new)", card) then
      keeper:upgrade(offer.id)
      state.screen = "night"
    end
  end
end

function screens.pause(_, input)
  local menu = show("Paused")
  if menu:button("Resume") or menu.back or input.pressed.pause then state.screen = "night" end
  if menu:button("Options") then visit("options") end
  if menu:button("Give up") then LoadLevel("title") end
end

function screens.ending()
  local menu = show(state.dawn and "Dawn!" or "The light went out")
  menu:text(("You banished %d, and scored %d."):format(state.kills, state.score))
  saved.name = menu:field("Your name", saved.name, { length = 12, enabled = is_ready() })
  if menu:button("Keep the score", { enabled = is_ready() }) or menu.submitted then
    local scores = saved.scores or {}
    scores[#scores + 1] = { name = saved.name ~= "" and saved.name or "Nobody", score = state.score }
    table.sort(scores, function(a, b) return a.score > b.score end)
    scores[KEPT_SCORES + 1] = nil
    saved.scores, state.screen = scores, "scores"
  end
end

return screens
