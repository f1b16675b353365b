-- Cleaning the lens: a wipe clears a pane, or dirties it, and does the same to the panes beside it.

local SIDE, PANE = 3, 190
local CORNER = Vector(960, 500) - Vector(1, 1) * (SIDE * PANE / 2)

-- Which panes are sooty, in rows, and which one is chosen. It is nil unless the puzzle is on show.
---@type { soot: boolean[], chosen: Vector }?
local puzzle

---@param pane Vector From (0, 0) at the top left.
---@return boolean
local function is_pane(pane)
  return pane.x >= 0 and pane.x < SIDE and pane.y >= 0 and pane.y < SIDE
end

---@param panes boolean[]
---@param at Vector
local function wipe(panes, at)
  for _, step in ipairs { { 0, 0 }, { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } } do
    local pane = at + step
    if is_pane(pane) then
      local index = math.floor(pane.y * SIDE + pane.x) + 1
      panes[index] = not panes[index]
    end
  end
end

---@param panes boolean[]
---@return boolean
local function is_clean(panes)
  for _, sooty in ipairs(panes) do
    if sooty then
      return false
    end
  end
  return true
end

-- The step `lua: [clean_lens]` runs this as a task. It leaves the lens clean, unless the player gives up.
function clean_lens()
  local panes = { false, false, false, false, false, false, false, false, false }
  for _, pane in ipairs { Vector(0, 0), Vector(1, 1), Vector(2, 1) } do
    wipe(panes, pane)
  end
  local shown = { soot = panes, chosen = Vector(1, 1) }
  puzzle = shown
  local mouse
  while not is_clean(panes) do
    Wait(0)
    local input = Story.input()
    local at = Vector(input.pointer.x, input.pointer.y)
    local pointed = Vector((at.x - CORNER.x) // PANE, (at.y - CORNER.y) // PANE)
    local clicked = input.pressed.r2 and not input.pressed.cross
    local wanted = (at ~= mouse or clicked) and pointed or shown.chosen + (input.nudge or Vector(0, 0))
    shown.chosen, mouse = is_pane(wanted) and wanted or shown.chosen, at
    if input.pressed.circle or input.pressed.l2 or (clicked and not is_pane(pointed)) then
      break
    elseif input.pressed.cross or clicked then
      wipe(panes, shown.chosen)
      Story.run("play", "sound", "ratchet")
    end
  end
  if is_clean(panes) then
    Story.set("lens", "clean")
    Wait(0.6)
  end
  puzzle = nil
end

-- So that `tickyard solve` can get past it, either way.
SolverMove("clean the lens", "0 point 770 310; 1 tap r2; 3 point 960 500; 4 tap r2; 6 point 1150 500; 7 tap r2")
SolverMove("give up", "1 tap circle")

---@param canvas Canvas
function draw(canvas)
  if not puzzle then
    return
  end
  canvas:rect({ 0, 0 }, { 1920, 1080 }, { colour = "#05080f", opacity = 0.7 })
  canvas:rect(CORNER - Vector(26, 26), Vector(1, 1) * (SIDE * PANE + 52), { colour = "#7a5a22", round = 44 })
  canvas:rect(CORNER - Vector(14, 14), Vector(1, 1) * (SIDE * PANE + 28), { colour = "#d2a648", round = 34 })
  for index, sooty in ipairs(puzzle.soot) do
    local pane = Vector((index - 1) % SIDE, (index - 1) // SIDE)
    local corner = CORNER + pane * PANE
    local middle = corner + Vector(PANE, PANE) / 2
    canvas:rect(corner + Vector(7, 7), { PANE - 14, PANE - 14 }, { colour = sooty and "#23222a" or "#a9dcec", round = 20 })
    for radius = 16, 76, 20 do
      canvas:circle(middle, radius, { colour = sooty and "#3a3740" or "#e9fbff", outline = 6 })
    end
    if pane == puzzle.chosen then
      canvas:rect(corner, { PANE, PANE }, { colour = "#fff6c8", round = 26, outline = 8 })
    end
  end
end
