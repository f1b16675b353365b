-- What stands in each level. The ground is at y = 320.

---A box that stands on `bottom`.
---@param template string
---@param x number
---@param bottom number
---@param width number
---@param height number
---@param joint table?
local function box(template, x, bottom, width, height, joint)
  local position, half = { x, bottom - height / 2 }, { width / 2, height / 2 }
  return MakeObject { template = template, posori = { position = position }, collider = { box = half }, joint = joint }
end

---@param x number
---@param bottom number
local function imp(x, bottom) MakeObject { template = "imp", posori = { position = { x, bottom - 10 } } } end

---Two posts and a beam, 56 pixels high.
---@param template string
---@param x number
---@param bottom number
local function storey(template, x, bottom)
  box(template, x - 26, bottom, 8, 48)
  box(template, x + 26, bottom, 8, 48)
  box("wood", x, bottom - 48, 72, 8)
end

---@param template string
---@param x number
---@param y number
---@param corners number[][]
local function polygon(template, x, y, corners)
  MakeObject { template = template, posori = { position = { x, y } }, collider = { hull = corners } }
end

return {
  {
    name = "The tower",
    build = function()
      storey("wood", 470, 320)
      storey("glass", 470, 264)
      polygon("roof", 470, 208, { { -40, 0 }, { 40, 0 }, { 0, -28 } })
      imp(470, 320)
      imp(470, 264)
    end,
  },
  {
    name = "Cut it loose",
    build = function()
      polygon("ground", 470, 320, { { -60, 0 }, { 24, 0 }, { 24, -100 }, { -20, -140 }, { -40, -140 } })
      polygon("ground", 570, 320, { { 70, 0 }, { -24, 0 }, { -24, -100 }, { 70, -190 } })
      box("ground", 590, 46, 160, 10)
      box("glass", 520, 218, 56, 6)
      imp(509, 320)
      imp(531, 320)
      MakeObject {
        name = "boulder", template = "rock", posori = { position = { 520, 120 } }, collider = { sphere = 15 },
        body = { damping = 1.5 }, joint = { kind = "rope", at = { 520, 46 }, breaks_at = 5500 },
      }
    end,
  },
  {
    name = "Balance",
    build = function()
      polygon("ground", 400, 320, { { -18, 0 }, { 18, 0 }, { 0, -38 } })
      box("wood", 400, 280, 150, 8, { at = { 400, 276 }, min = -25, max = 25, speed = 0, force = 30000 })
      box("glass", 345, 272, 20, 20)
      imp(455, 272)
      polygon("ground", 580, 320, { { -80, 0 }, { 70, 0 }, { 70, -50 }, { -45, -50 } })
      storey("wood", 585, 270)
      imp(585, 270)
      MakeObject { template = "rock", posori = { position = { 585, 202 } }, collider = { sphere = 12 } }
    end,
  },
}
