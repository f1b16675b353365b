-- Oil lanterns that light the way, until a shot or a blast spills them.

Component("lantern", {
  on_shot = function(self)
    local at = self.posori.position
    for _ = 1, 70 do
      Atoms.throw(math.random(3) == 1 and "blaze" or "oil", at, { math.random(-50, 50), math.random(-40, 30) })
    end
    Destroy(self)
  end,
})

-- From the roof above a point, if that is near.
---@param below Vector
function hang_lantern(below)
  local roof = Atoms.ray(below, below - Vector(0, 70))
  if roof and roof.distance > 12 then
    MakeObject {
      lantern = {},
      posori = { position = roof.point + Vector(0, 5) },
      collider = { box = { 3, 4 } },
      sprite = { image = "lantern.png", glow = true },
      light = { colour = "#e09848", range = 110 },
    }
  end
end
