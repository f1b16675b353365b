-- A double jump and a dash. Each can be used once between landings.
Game { controls = { triangle = "climb or jump; again in the air", square = "dash" } }
SolverMove("double jump", "0 press triangle")
SolverMove("dash", "0 tap square")

local spare_jump, spare_dash, dashing = true, true, false
local air = 0 -- seconds since the player left the ground

---A task.
---@param player Player
local function dash(player)
  dashing, spare_dash = true, false
  PlaySound("whoosh")
  local stop = Time() + 0.18
  while Time() < stop do
    player:drive(player.forward * 20)
    Wait()
  end
  Wait(0.4)
  dashing = false
end

---@param inputs Input[]
---@param dt number
function step(inputs, _, dt)
  local player, pressed = Player(1), inputs[1].pressed
  if player.grounded then spare_jump, spare_dash = true, true end
  air = player.grounded and 0 or air + dt
  -- Just after a ledge the press is still the first jump, and during a climb it is nothing.
  local flying = player.traversal == "jump" or (player.traversal == "fall" and air > player.tuning.coyote)
  if pressed.triangle and flying and spare_jump then
    spare_jump = false
    player:consume("triangle")
    player.velocity.z = 7
    PlaySound("jump")
  end
  if pressed.square and spare_dash and not dashing and player.health > 0 then Task(dash, player) end
end
