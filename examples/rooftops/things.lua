-- What the layout's `object` lines make: coins, a lift, a checkpoint, and a key for the door.

local all_coins = 0

Component("pickup", {
  properties = { gives = "coins", sound = "coin" },
  step = function(self, dt)
    self.posori.orientation.yaw = self.posori.orientation.yaw + 140 * dt
  end,
  on_player = function(self)
    state[self.gives] = state[self.gives] + 1
    PlaySound(self.sound)
    Destroy(self)
  end,
})

Template("coin", {
  pickup = {},
  posori = { orientation = { pitch = 90 } },
  collider = { sphere = 0.5 },
  rendermesh = { mesh = "cylinder", scale = { 0.6, 0.6, 0.08 }, tint = { 1.7, 1.25, 0.25 } },
})

Template("key", {
  pickup = { gives = "keys", sound = "win" },
  posori = { orientation = { pitch = 90 } },
  collider = { sphere = 0.9 },
  rendermesh = { mesh = "ring", scale = 0.45, tint = "cyan", glow = true },
  light = { colour = "cyan", range = 4, brightness = 1.2 },
  label = { text = "Key" },
})

-- It goes between where it was placed and `rise` above that, and waits at each end.
Component("lift", {
  properties = { rise = 5, seconds = 3, wait = 1.5, height = 0 },
  step = function(self)
    local half = self.seconds + self.wait
    local time = Time() % (2 * half)
    local share = math.clamp((time % half - self.wait) / self.seconds, 0, 1)
    share = share * share * (3 - 2 * share)
    local height = self.rise * (time < half and share or 1 - share)
    self.posori.position.z = self.posori.position.z + height - self.height
    self.height = height
  end,
})

Template("lift", {
  lift = {},
  collider = { box = { 1.3, 1.3, 0.1 }, offset = { 0, 0, 0.1 }, solid = true },
  rendermesh = { tint = "gold", texture = "grid" },
  sound = { clip = "hum", range = 9, volume = 0.6 },
})

Component("checkpoint", {
  on_player = function(self)
    if self.light.enabled then return end
    Checkpoint(self)
    self.light.enabled = true
    self.rendermesh.tint = "green"
    PlaySound("blip")
  end,
})

Template("checkpoint", {
  checkpoint = {},
  collider = { box = { 3, 1.5, 2 } },
  rendermesh = { mesh = "ring", scale = { 1.6, 1.6, 0.4 }, tint = "white" },
  light = { colour = "green", range = 4, offset = { 0, 0, 0.7 }, enabled = false },
})

Component("lock", {
  properties = { open = false },
  step = function(self)
    local door = self.posori.position
    if not self.open and state.keys > 0 and Player(1).position:distance(door) < 6 then
      self.open, state.keys = true, state.keys - 1
      self.label.visible = false
      PlaySound("door", { at = self })
      Tween(self, "posori.position.z", door.z - 8, 1, "linear")
      After(1, Destroy, self)
    end
  end,
})

Template("door", {
  lock = {},
  collider = { box = { 1.5, 0.12, 1.5 }, offset = { 0, 0, 1.5 }, solid = true },
  rendermesh = { tint = "#1d7f96", texture = "grid" },
  label = { text = "Locked: the key is by the water tower", offset = { -0.4, 0, 2.4 }, range = 16, size = 16 },
})

function init()
  state.coins, state.keys, all_coins = 0, 0, #Objects("coin")
  -- The key's shank and its bit.
  for _, part in ipairs { { at = { 0, -0.45, 0 }, size = { 0.08, 0.5, 0.08 } }, { at = { 0.1, -0.6, 0 }, size = { 0.2, 0.1, 0.08 } } } do
    MakeObject { posori = { parent = "key", position = part.at }, rendermesh = { scale = part.size, tint = "cyan", glow = true } }
  end
end

---@param canvas Canvas
function draw(canvas)
  canvas:rect({ 20, 18 }, { state.keys > 0 and 190 or 132, 38 }, { colour = "black", opacity = 0.62, round = 10 })
  canvas:circle({ 42, 37 }, 10, { colour = "gold" })
  canvas:text(state.coins .. " / " .. all_coins, { 62, 24 }, { size = 20 })
  if state.keys > 0 then canvas:text("Key", { 156, 24 }, { size = 20, colour = "cyan" }) end
end
