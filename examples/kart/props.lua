-- Things to drive through.
Component("noisy", {
  on_impact = function(self, other, impulse, point)
    if other and other.name == "player" then state.hits = state.hits + 1 end
    local jolt = impulse / self.body.mass
    if jolt < 4 then return end
    PlaySound("hit", { at = point, volume = math.min(jolt / 16, 1), pitch = 0.7 })
    Burst(point, { count = 5, speed = 2, life = 0.5, size = 0.25, colour = "#e8dcc0" })
  end,
  step = function(self) if self.posori.position.z < -12 then Destroy(self) end end,
})

Template("crate", { noisy = {}, collider = { box = 0.45 }, body = { mass = 4 }, rendermesh = { texture = "grid", tint = "#d9a05b" } })
Template("barrel", {
  noisy = {}, collider = { cylinder = { 0.38, 0.55 } }, body = { mass = 5, bounce = 0.2, spin_damping = 0.4 },
  rendermesh = { tint = "blue" },
})

function init()
  state.hits = 0
  for row = 0, 3 do
    for column = 0, 3 - row do
      local position = { column + row / 2 - 1.1, 16, 0.45 + row * 0.9 }
      MakeObject { template = "crate", name = row == 3 and "top" or nil, posori = { position = position } }
    end
  end
  for row = 0, 2 do
    for column = 0, row do
      MakeObject { template = "barrel", posori = { position = { (column - row / 2) * 1.2, 112 + row, 0.55 } } }
    end
  end
end
