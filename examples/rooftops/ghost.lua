-- The best time, and the run that set it as a ghost. `saved` lasts from one run to the next.

-- A run is text with 12 letters for each tenth of a second, which keeps the file small.
local SAMPLES_A_SECOND, LETTERS, LONGEST = 10, 12, 300
local samples, is_record = {}, false

---@param position Vector
---@return string
local function encoded(position)
  ---@param metres number
  local function code(metres) return math.floor(math.clamp(metres * 100 + 32768, 0, 65535)) end
  return string.format("%04x%04x%04x", code(position.x), code(position.y), code(position.z))
end

---@param run string
---@param index integer From 0.
---@return Vector
local function sample(run, index)
  local start = math.min(index, #run // LETTERS - 1) * LETTERS
  ---@param place integer
  local function metres(place) return (tonumber(run:sub(start + place, start + place + 3), 16) - 32768) / 100 end
  return Vector(metres(1), metres(5), metres(9))
end

function init()
  Task(function()
    while not Finished() and Time() < LONGEST do
      samples[#samples + 1] = encoded(Player(1).position)
      Wait(1 / SAMPLES_A_SECOND)
    end
  end)
  if saved.ghost then
    MakeObject { name = "ghost", posori = {}, rendermesh = { mesh = "mannequin", tint = "cyan", opacity = 0.35 }, animation = {} }
  end
end

---@param ghost Object
local function move_ghost(ghost)
  local at = Time() * SAMPLES_A_SECOND
  local index = math.floor(at)
  local from, to = sample(saved.ghost, index), sample(saved.ghost, index + 1)
  local velocity = (to - from) * SAMPLES_A_SECOND
  local speed = velocity:level():length()
  ghost.posori.position = from:lerp(to, at - index)
  if speed > 0.5 then ghost.posori.orientation.yaw = velocity:heading() end
  ghost.animation.pose = Time() > saved.best and "cheer" or velocity.z > 3 and "jump" or velocity.z < -3 and "fall"
      or speed > 7.5 and "sprint" or speed > 0.5 and "run" or "stand"
  -- At the start it would be in the player's very place.
  ghost.rendermesh.opacity = math.clamp(ghost.posori.position:distance(Player(1).position) / 4, 0, 0.35)
end

function step()
  if Object("ghost") and not is_record then move_ghost(Object("ghost")) end
end

---@param player Player
---@param goal string
function on_goal(player, goal)
  if goal == "exit" and Time() < (saved.best or LONGEST) then
    saved.best, saved.ghost, is_record = Time(), table.concat(samples) .. encoded(player.position), true
    Destroy("ghost")
    PlaySound("win")
  end
end

---@param canvas Canvas
function draw(canvas)
  if saved.best then
    local text = string.format("%s %d:%05.2f", is_record and "New best" or "Best", saved.best // 60, saved.best % 60)
    canvas:text(text, { 0, 62 }, { anchor = "top", size = 16, colour = is_record and "gold" or "white" })
  end
end
