-- The level's own rules. Its `things` may name these templates.

Component("goal", {
  on_player = function(self)
    Atoms.paint("fire", self.posori.position + Vector(0, -30), 6)
    Finish()
  end,
})

Template("flag", {
  posori = {},
  collider = { box = { 3, 8 } },
  sprite = { tint = "gold" },
  goal = {},
})
