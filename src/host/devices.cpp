#include "host/devices.h"

#include "tickyard/core/maths.h"

namespace tickyard {
namespace {

constexpr float degrees_per_mouse_count = 0.12f;

/// How far Alt lets the keys push the stick.
constexpr float walking_percent = 30;

Stick stick_of(Vec2 percent) {
    return {static_cast<std::int8_t>(std::lround(percent.x)), static_cast<std::int8_t>(std::lround(percent.y))};
}

Stick pad_stick(SDL_GameController* pad, SDL_GameControllerAxis x, SDL_GameControllerAxis y) {
    const Vec2 percent = Vec2{static_cast<float>(SDL_GameControllerGetAxis(pad, x)),
                              -static_cast<float>(SDL_GameControllerGetAxis(pad, y))} *
                         (100.0f / 32768);
    // Games have their own dead zones. This one keeps a resting stick's drift from counting as input at all.
    return length(percent) < 10 ? Stick{} : stick_of(percent);
}

Buttons held_buttons(SDL_GameController* pad) {
    Buttons buttons;
    for (const Binding& binding : bindings) {
        buttons.set(binding.button,
                    binding.pad != SDL_CONTROLLER_BUTTON_INVALID && SDL_GameControllerGetButton(pad, binding.pad) != 0);
    }
    constexpr int pulled = SDL_JOYSTICK_AXIS_MAX / 3;
    buttons.set(Button::l2, SDL_GameControllerGetAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT) > pulled);
    buttons.set(Button::r2, SDL_GameControllerGetAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT) > pulled);
    return buttons;
}

void add_pad(Input& input, SDL_GameController* pad, Buttons buttons) {
    input.present = true;
    input.buttons = input.buttons.with(buttons);
    if (input.left == Stick{}) {
        input.left = pad_stick(pad, SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_LEFTY);
    }
    if (input.right == Stick{}) {
        input.right = pad_stick(pad, SDL_CONTROLLER_AXIS_RIGHTX, SDL_CONTROLLER_AXIS_RIGHTY);
    }
}

} // namespace

void Devices::handle(const SDL_Event& event) {
    switch (event.type) {
    case SDL_KEYDOWN:
        held_.set(event.key.keysym.scancode);
        tapped_.set(event.key.keysym.scancode);
        break;
    case SDL_KEYUP:
        held_.reset(event.key.keysym.scancode);
        break;
    case SDL_MOUSEMOTION:
        if (mouse_captured_) {
            look_ = look_ + Vec2{static_cast<float>(event.motion.xrel), -static_cast<float>(event.motion.yrel)} *
                                degrees_per_mouse_count;
            // While the game is paused it adds up.
            look_ = {wrap_degrees(look_.x), std::clamp(look_.y, -120.0f, 120.0f)};
        }
        break;
    case SDL_CONTROLLERDEVICEADDED:
        plug_in(event.cdevice.which);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        std::erase_if(pads_, [&](const Pad& pad) { return pad.id == event.cdevice.which; });
        break;
    case SDL_CONTROLLERBUTTONDOWN: {
        const auto pad = std::ranges::find(pads_, event.cbutton.which, &Pad::id);
        const auto* binding = std::ranges::find(bindings, event.cbutton.button, &Binding::pad);
        if (pad != pads_.end() && binding != bindings.end()) {
            pad->tapped.set(binding->button);
        }
        break;
    }
    default:
        break;
    }
}

void Devices::plug_in(int device) {
    Pad pad{{SDL_GameControllerOpen(device), SDL_GameControllerClose}, SDL_JoystickGetDeviceInstanceID(device), {}};
    if (pad.controller && std::ranges::count(pads_, pad.id, &Pad::id) == 0) {
        pads_.push_back(std::move(pad));
    }
}

void Devices::click(Uint8 button, bool pressed) {
    if (button == SDL_BUTTON_LEFT || button == SDL_BUTTON_RIGHT) {
        mouse_held_.set(button == SDL_BUTTON_LEFT ? Button::r2 : Button::l2, pressed);
        mouse_tapped_ = pressed ? mouse_tapped_.with(mouse_held_) : mouse_tapped_;
    }
}

void Devices::forget_taps() {
    mouse_tapped_ = {};
    tapped_.reset();
    for (Pad& pad : pads_) {
        pad.tapped = {};
    }
}

Buttons Devices::pad_buttons() const {
    Buttons buttons;
    for (const Pad& pad : pads_) {
        buttons = buttons.with(held_buttons(pad.controller.get()));
    }
    return buttons;
}

void Devices::capture_mouse(bool captured) {
    mouse_captured_ = captured;
    SDL_SetRelativeMouseMode(captured ? SDL_TRUE : SDL_FALSE);
}

Stick Devices::key_stick(SDL_Scancode left, SDL_Scancode right, SDL_Scancode back, SDL_Scancode forward,
                         float percent) const {
    const auto axis = [&](SDL_Scancode less, SDL_Scancode more) {
        return (is_down(more) ? 1.0f : 0.0f) - (is_down(less) ? 1.0f : 0.0f);
    };
    const Vec2 way{axis(left, right), axis(back, forward)};
    return stick_of(way * (percent / std::max(length(way), 1.0f)));
}

Input Devices::take_keyboard() {
    Input input;
    for (const auto& [button, key] : key_map_.keys()) {
        input.buttons.set(button, input.buttons.has(button) || is_down(key));
    }
    input.buttons = input.buttons.with(mouse_held_).with(std::exchange(mouse_tapped_, {}));
    input.pointer = pointer_;
    const bool walking = is_down(SDL_SCANCODE_LALT) || is_down(SDL_SCANCODE_RALT);
    input.left =
        key_stick(SDL_SCANCODE_A, SDL_SCANCODE_D, SDL_SCANCODE_S, SDL_SCANCODE_W, walking ? walking_percent : 100);
    input.right = key_stick(SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT, SDL_SCANCODE_DOWN, SDL_SCANCODE_UP, 100);
    tapped_.reset();

    const auto units = [](float degrees) {
        return static_cast<std::int16_t>(std::lround(degrees / Look::degrees_per_unit));
    };
    input.look = {units(look_.x), units(look_.y)};
    look_ = {};
    return input;
}

std::vector<Input> Devices::take() {
    std::vector<Input> inputs(players_, Input{.present = false});
    inputs.front() = take_keyboard();
    std::size_t player = pads_.size() < players_ ? 1 : 0;
    for (Pad& pad : pads_) {
        add_pad(inputs[player < players_ ? player : 0], pad.controller.get(),
                held_buttons(pad.controller.get()).with(std::exchange(pad.tapped, {})).without(reserved_));
        ++player;
    }
    return inputs;
}

} // namespace tickyard
