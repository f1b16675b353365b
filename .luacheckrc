std = "lua54"
max_line_length = 140

-- A game's globals are its callbacks, and the functions that its timers name.
files["examples"] = {
  allow_defined_top = true,
  ignore = { "131" },
  globals = { "state" },
  read_globals = {
    "After", "Bind", "Cancel", "Checkpoint", "Component", "Destroy", "Game", "MakeObject", "Object", "Objects",
    "Orientation", "PlaySound", "Player", "Preload", "Query", "Template", "Time", "Vector", "World",
    math = { fields = { "approach", "clamp", "lerp", "sign" } },
  },
}
