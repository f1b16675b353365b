-- A double jump and a dash. Each can be used once between landings.
Game { controls = { triangle = "climb or jump; again in the air", square = "dash" } }
SolverMove("double jump", "0 press triangle")
SolverMove("dash", "0 tap square")

---@param inputs Input[]
---@param dt number
function step(inputs, _, dt)
  local player, pressed = Player(1), inputs[1].pressed
  if player.grounded then state.spare_jump, state.spare_dash = true, true end
  state.air = player.grounded and 0 or (state.air or 0) + dt
  -- Just after a ledge the press is still the first jump, and during a climb it is nothing.
  local flying = player.traversal == "jump" or (player.traversal == "fall" and state.air > player.tuning.coyote)
  if pressed.triangle and flying and state.spare_jump then
    state.spare_jump = false
    player:consume("triangle")
    player.velocity.z = 7
    PlaySound("jump")
  end

  state.dash = (state.dash or -1) - dt
  if pressed.square and state.spare_dash and state.dash < -0.4 and player.health > 0 then
    state.dash, state.spare_dash = 0.18, false
    PlaySound("whoosh")
  end
  if state.dash > 0 then player:drive(player.forward * 20) end
end
