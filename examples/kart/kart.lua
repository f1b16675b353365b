-- A kart is a body with four more for wheels. All of them drive, and the front ones steer.
Game { players = 1, controls = { left_stick = "drive and steer", triangle = "get back on the wheels" } }

local TOP_SPEED, RADIUS, TORQUE = 22, 0.36, 260
local wheels, steer = {}, 0

---Something that is drawn on the kart, and has no collider.
---@param mesh string
---@param position number[]
---@param scale number|number[]
---@param tint string
local function trim(mesh, position, scale, tint)
  MakeObject { posori = { parent = "player", position = position }, rendermesh = { mesh = mesh, scale = scale, tint = tint } }
end

function init()
  -- A wide, low body does not roll over in a bend.
  MakeObject {
    name = "player", posori = { position = { 0, 0, 0.48 } }, collider = { box = { 0.55, 1.2, 0.13 } },
    body = { mass = 120, friction = 0.2, spin_damping = 1.5 }, rendermesh = { tint = "red" },
  }
  trim("box", { 0, 0.65, 0.2 }, { 0.6, 0.9, 0.18 }, "white")
  trim("box", { 0, -0.65, 0.34 }, { 0.7, 0.16, 0.5 }, "black")
  trim("box", { 0, -1.15, 0.5 }, { 1.4, 0.3, 0.06 }, "red")
  trim("box", { 0, -1.15, 0.3 }, { 0.5, 0.08, 0.4 }, "grey")
  trim("sphere", { 0, -0.3, 0.36 }, 0.58, "blue")
  -- The helmet has a collider, so it is a part of the body.
  MakeObject {
    posori = { parent = "player", position = { 0, -0.28, 0.8 } }, collider = { sphere = 0.21 }, rendermesh = { tint = "yellow" },
  }
  for index, place in ipairs { { -0.78, -0.85 }, { 0.78, -0.85 }, { -0.78, 0.85 }, { 0.78, 0.85 } } do
    wheels[index] = Object(MakeObject {
      posori = { position = { place[1], place[2], RADIUS }, orientation = { roll = 90 } },
      collider = { cylinder = { RADIUS, 0.15 } }, rendermesh = { tint = "#24262c" }, body = { mass = 12, friction = 1.1 },
      joint = { kind = "wheel", to = "player", frequency = 2.5, damping = 0.7, min = -0.1, max = 0.2 },
    })
    MakeObject { posori = { parent = wheels[index] }, rendermesh = { mesh = "box", scale = { 0.36, 0.14, 0.33 }, tint = "white" } }
  end
  MakeObject { posori = {}, camera = { follow = "player", behind = true, offset = { 0, -6.5, 2.8 }, lag = 0.12, field_of_view = 62 } }
end

---@param inputs Input[]
---@param dt number
function step(inputs, _, dt)
  local kart, stick = Object("player"), Finished() and Vector(0, 0) or inputs[1].left
  local speed = kart.body.velocity:length()
  state.speed = speed
  steer = math.approach(steer, -stick.x * 40 / (1.3 + speed * speed / 45), 140 * dt)
  for index, wheel in ipairs(wheels) do
    if index > 2 then wheel.joint.steer = steer end
    -- A motor with a speed of 0 is a brake, and a weak one lets the kart coast.
    wheel.joint.speed = math.sign(stick.y) * math.deg(TOP_SPEED / RADIUS) * (stick.y < 0 and 0.4 or 1)
    wheel.joint.force = (Finished() and 1 or math.max(math.abs(stick.y), 0.08)) * TORQUE / 2
  end
  if inputs[1].pressed.triangle then
    Teleport(kart, kart.posori.position + { 0, 0, 1 }, { yaw = kart.posori.orientation.yaw })
  end
end

---@param canvas Canvas
function draw(canvas) canvas:text(("%.0f km/h"):format(3.6 * state.speed), { -24, -64 }, { anchor = "bottom_right", size = 34 }) end
