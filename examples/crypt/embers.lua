-- What the layout's `object` lines make: the embers, the beacon that needs them all, and the sunbeam.

local all_embers = 0

Component("ember", {
  step = function(self, dt)
    self.posori.orientation.yaw = self.posori.orientation.yaw + 120 * dt
  end,
  on_player = function(self)
    state.embers = state.embers + 1
    PlaySound("coin")
    Destroy(self)
  end,
})

Template("ember", {
  ember = {},
  collider = { sphere = 0.7 },
  rendermesh = { mesh = "gem", scale = { 0.32, 0.32, 0.48 }, tint = { 1, 0.6, 0.15 }, glow = true, shadow = false },
  light = { colour = "orange", range = 3 },
  particles = { rate = 8, speed = 0.5, gravity = -1, size = 0.07, colour = "gold", blend = "add" },
})

Template("beacon", {
  light = { colour = "orange", range = 9, brightness = 1.5, offset = { 0, 0, 1 }, enabled = false },
  label = { offset = { 0, 0, 1 }, range = 10 },
  particles = {
    rate = 0, speed = 0.7, gravity = -5, area = { 0.8, 0.8, 0 },
    size = 0.5, end_size = 0.05, colour = "gold", end_colour = "red", blend = "add",
  },
})

-- Baked light shows only where it lands. A faint box along the sun's direction shows it in the air.
Template("sunbeam", {
  posori = { orientation = { pitch = -21.5, roll = -17.4 } },
  rendermesh = { mesh = "box", scale = { 2.2, 2.2, 9.4 }, tint = { 1, 0.9, 0.6 }, opacity = 0.1, glow = true, shadow = false },
  particles = { rate = 14, life = 4, speed = 0.12, area = { 2, 2, 6 }, size = 0.04, colour = { 1, 0.9, 0.6 }, blend = "add" },
})

function init()
  state.embers, all_embers = 0, #Objects("ember")
end

function step()
  local missing = all_embers - state.embers
  Object("beacon").label.text = missing > 0 and "Embers to find: " .. missing or ""
end

---@return boolean open False keeps the exit closed.
function on_goal()
  if state.embers < all_embers then return false end
  local beacon = Object("beacon")
  beacon.light.enabled, beacon.particles.rate = true, 120
  PlaySound("win")
  return true
end

---@param canvas Canvas
function draw(canvas)
  canvas:rect({ 20, 18 }, { 16 + 28 * all_embers, 38 }, { colour = "black", opacity = 0.62, round = 10 })
  for index = 1, all_embers do
    canvas:circle({ 14 + 28 * index, 37 }, 9, { colour = index <= state.embers and "orange" or "#4a4450" })
  end
end
