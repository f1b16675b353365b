std = "lua54"
max_line_length = 140

-- A game's globals are its callbacks, and the functions that its timers name.
local game = {
  allow_defined_top = true,
  ignore = { "131" },
  globals = { "state", "saved" },
  read_globals = {
    "After", "Bind", "Cancel", "Checkpoint", "Component", "Destroy", "Each", "Finish", "Finished", "Game", "LevelTime",
    "LoadLevel", "LoadMap", "MapCell", "MapLevels", "Restart", "MakeObject", "Object", "Objects", "Tween", "Tweening",
    "Orientation", "PlaySound", "Player", "Preload", "Query", "Template", "Time", "Vector", "World",
    math = { fields = { "approach", "clamp", "ease", "lerp", "round", "sign" } },
    table = { fields = { "copy" } },
  },
}
files["examples"] = game
files["src/app/starters"] = game
files["tests"] = game
