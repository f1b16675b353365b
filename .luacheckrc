std = "lua54"
max_line_length = 140

-- A game's globals are its callbacks, and the functions that its other files name.
local game = {
  allow_defined_top = true,
  ignore = { "131" },
  globals = { "state", "saved" },
  read_globals = {
    "After", "Atoms", "Bind", "Burst", "FullScreen", "MakeMap", "Preferences", "Quit", "ReadFile", "ReadJson", "SetMapCell",
    "SetVolume", "Shake", "ShowMenu", "TextSize", "TimeScale", "Unscaled", "UnscaledTime",
    "Cancel", "Checkpoint", "Component", "Destroy", "Each", "Fighter",
    "Fighters", "Finish", "Finished", "Game", "LevelTime", "LoadLevel", "LoadMap", "MakeObject", "MapCell", "MapLevels",
    "Object", "Objects", "Orientation", "PlaySound", "Player", "Preload", "Query", "Restart", "SolverMove",
    "SpawnFighter", "Task", "Teleport", "Template", "Time", "Tween", "Tweening", "Vector", "Wait", "World",
    math = { fields = { "approach", "clamp", "ease", "lerp", "round", "sign" } },
    table = { fields = { "copy" } },
  },
}
files["examples"] = game
files["src/app/starters"] = game
files["tests"] = game
