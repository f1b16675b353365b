#include "host/devices.h"

#include "host/key_names.h"
#include "sim/sticks.h"
#include "tickyard/core/maths.h"

namespace tickyard {
namespace {

constexpr float degrees_per_mouse_count = 0.12f;

/// How far Alt lets the keys push the stick.
constexpr float walking_percent = 30;

/// What a second player at the keyboard has, besides the arrows.
constexpr std::array<std::pair<SDL_Scancode, Button>, 4> arrow_buttons{{{SDL_SCANCODE_RSHIFT, Button::triangle},
                                                                        {SDL_SCANCODE_RCTRL, Button::cross},
                                                                        {SDL_SCANCODE_SLASH, Button::square},
                                                                        {SDL_SCANCODE_APOSTROPHE, Button::circle}}};

bool is_arrow(SDL_Scancode key) {
    return key >= SDL_SCANCODE_RIGHT && key <= SDL_SCANCODE_UP;
}

bool types_a_character(SDL_Scancode key) {
    return (key >= SDL_SCANCODE_A && key <= SDL_SCANCODE_0) ||
           (key >= SDL_SCANCODE_SPACE && key <= SDL_SCANCODE_SLASH) ||
           (key >= SDL_SCANCODE_KP_DIVIDE && key <= SDL_SCANCODE_NONUSBACKSLASH && key != SDL_SCANCODE_KP_ENTER);
}

void add_held(Input& input, const Input& more) {
    input.buttons = input.buttons.with(more.buttons);
    for (const std::string& action : more.actions) {
        input.set_action(action);
    }
}

bool is_nintendo(SDL_GameController* pad) {
    constexpr Uint16 nintendo = 0x057e;
    return SDL_GameControllerGetType(pad) == SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO ||
           SDL_GameControllerGetVendor(pad) == nintendo;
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
        if (event.key.repeat == 0) {
            withheld_.reset(event.key.keysym.scancode);
            held_before_typing_.reset(event.key.keysym.scancode);
            use_key(event.key.keysym.scancode);
        }
        skips_text_ = held_before_typing_[event.key.keysym.scancode];
        break;
    case SDL_TEXTINPUT:
        if (!std::exchange(skips_text_, false)) {
            type(event.text.text);
        }
        break;
    case SDL_MOUSEWHEEL:
        wheel_ = std::clamp(wheel_ + event.wheel.y, -100, 100);
        break;
    case SDL_KEYUP:
        held_.reset(event.key.keysym.scancode);
        break;
    case SDL_MOUSEMOTION:
        // A window opening under the mouse reports a move of nothing.
        if (event.motion.xrel != 0 || event.motion.yrel != 0) {
            desk_ = desk_ ? std::optional(Device::mouse) : std::nullopt;
            last_used_[static_cast<std::size_t>(keyboard_player_)] = Device::mouse;
        }
        if (mouse_captured_) {
            look_by(Vec2{static_cast<float>(event.motion.xrel), -static_cast<float>(event.motion.yrel)} *
                    degrees_per_mouse_count);
        }
        break;
    case SDL_CONTROLLERDEVICEADDED:
        plug_in(event.cdevice.which);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        unplug(event.cdevice.which);
        break;
    case SDL_CONTROLLERBUTTONDOWN:
        if (const auto binding = std::ranges::find(bindings, event.cbutton.button, &Binding::pad);
            binding != bindings.end()) {
            use_pad(event.cbutton.which, binding->button);
        }
        break;
    case SDL_CONTROLLERAXISMOTION:
        if (std::abs(event.caxis.value) > SDL_JOYSTICK_AXIS_MAX / 2) {
            use_pad(event.caxis.which, std::nullopt);
        }
        break;
    default:
        break;
    }
}

void Devices::set_players(int players, bool room_for_more) {
    last_used_.resize(static_cast<std::size_t>(players), Device::pad);
    last_used_.front() = has_pad(0) ? last_used_.front() : desk_.value_or(Device::mouse);
    room_for_more_ = room_for_more;
    keyboard_player_ = std::min(keyboard_player_, players - 1);
    arrows_player_ = arrows_player_ >= players ? std::nullopt : arrows_player_;
    for (Pad& pad : pads_) {
        pad.player = pad.player >= players ? std::nullopt : pad.player;
    }
}

bool Devices::wants_player() const {
    return has_pad(players());
}

bool Devices::has_pad(int player) const {
    return std::ranges::count(pads_, player, &Pad::player) > 0;
}

void Devices::plug_in(int device) {
    Pad pad{{SDL_GameControllerOpen(device), SDL_GameControllerClose}, SDL_JoystickGetDeviceInstanceID(device)};
    if (!pad.controller || std::ranges::count(pads_, pad.id, &Pad::id) > 0) {
        return;
    }
    const SDL_JoystickGUID model = SDL_JoystickGetDeviceGUID(device);
    const char* serial = SDL_GameControllerGetSerial(pad.controller.get());
    pad.identity = std::string(std::begin(model.data), std::end(model.data)) + (serial != nullptr ? serial : "");
    const auto known = std::ranges::find(absent_, pad.identity, &std::pair<std::string, int>::first);
    if (known != absent_.end()) {
        pad.player = known->second < players() ? std::optional(known->second) : std::nullopt;
        absent_.erase(known);
    }
    pads_.push_back(std::move(pad));
}

void Devices::unplug(SDL_JoystickID id) {
    if (const auto pad = std::ranges::find(pads_, id, &Pad::id); pad != pads_.end()) {
        if (pad->player) {
            absent_.emplace_back(pad->identity, *pad->player);
            unplugged_ = pad->player;
        }
        pads_.erase(pad);
    }
}

void Devices::use_pad(SDL_JoystickID id, std::optional<Button> pressed) {
    const auto pad = std::ranges::find(pads_, id, &Pad::id);
    if (pad == pads_.end()) {
        return;
    }
    key_map_.label_pad_as_nintendo(is_nintendo(pad->controller.get()));
    for (int player = 0; player < players() && !pad->player; ++player) {
        pad->player = player != keyboard_player_ && !has_pad(player) ? std::optional(player) : std::nullopt;
    }
    const bool can_join = pressed && room_for_more_ && !wants_player();
    if (!pad->player && !has_pad(0) && !(can_join && pressed == Button::start && desk_)) {
        pad->player = 0;
    } else if (!pad->player && can_join) {
        pad->player = players();
        pad->spent.set(*pressed);
        return;
    }
    if (pad->player && pad->player < players()) {
        last_used_[static_cast<std::size_t>(*pad->player)] = Device::pad;
        for (Pad& other : pads_) {
            other.is_latest = other.player == pad->player ? other.id == id : other.is_latest;
        }
        if (pressed) {
            pad->tapped.set(*pressed);
        }
    }
}

void Devices::use_desk(Device device) {
    desk_ = device;
    last_used_[static_cast<std::size_t>(keyboard_player_)] = device;
}

void Devices::use_key(SDL_Scancode key) {
    for (int player = 0; player < players() && arrows_are_free_ && is_arrow(key) && !arrows_player_; ++player) {
        arrows_player_ = player != keyboard_player_ && !has_pad(player) ? std::optional(player) : std::nullopt;
    }
    for (const SDL_Scancode one : {SDL_SCANCODE_1, SDL_SCANCODE_KP_1}) {
        if (key >= one && key <= one + 9) {
            digits_ += "1234567890"[key - one];
        }
    }
    for (std::size_t slot = 0; slot < key_map_.slot_count(); ++slot) {
        if (std::ranges::count(key_map_.keys(slot), key) > 0) {
            // The keys that do the mouse's work show that it has been put aside.
            const bool aims = (slot >= first_stick_way + 4 && slot < first_action_slot) ||
                              slot == static_cast<std::size_t>(Button::r2) ||
                              slot == static_cast<std::size_t>(Button::l2);
            use_desk(aims ? Device::keyboard : desk_.value_or(Device::mouse));
        }
    }
}

DeviceState Devices::device_state(int player) const {
    DeviceState device_state{.device = last_used_[static_cast<std::size_t>(player)]};
    const bool pad = device_state.device == Device::pad;
    const auto own = std::ranges::max_element(
        pads_, {}, [&](const Pad& each) { return std::pair(each.player == player, each.is_latest); });
    KeyMap labels = key_map_;
    labels.label_pad_as_nintendo(own != pads_.end() && own->player == player && is_nintendo(own->controller.get()));
    for (const Binding& binding : bindings) {
        device_state.buttons[static_cast<std::size_t>(binding.button)] =
            pad ? std::string(labels.pad_label(binding.button)) : key_map_.label(binding.button);
    }
    device_state.right_stick = pad ? "Right stick" : key_map_.stick_label(true);
    device_state.digits = player == keyboard_player_ ? taken_digits_ : "";
    return device_state;
}

std::vector<Devices::Entry> Devices::entries() const {
    std::vector<Entry> all{{"Keyboard and mouse", keyboard_player_}};
    for (const Pad& pad : pads_) {
        const char* name = SDL_GameControllerName(pad.controller.get());
        all.push_back({name != nullptr ? name : "Gamepad", pad.player});
    }
    if (players() > 1) {
        all.push_back({with_key_names("Arrows, right Shift, right Ctrl, {/} and {'}"),
                       arrows_player_.value_or(keyboard_player_)});
    }
    return all;
}

void Devices::assign(std::size_t entry, int player) {
    if (entry == 0) {
        keyboard_player_ = std::min(player, players() - 1);
    } else if (entry <= pads_.size()) {
        pads_[entry - 1].player = player;
    } else {
        arrows_player_ = std::min(player, players() - 1);
    }
}

void Devices::click(Uint8 button, bool pressed) {
    if (button >= SDL_BUTTON_LEFT && button <= SDL_BUTTON_RIGHT) {
        const auto as_key = static_cast<std::size_t>(first_mouse_code + button - SDL_BUTTON_LEFT);
        held_.set(as_key, pressed);
        tapped_.set(as_key, pressed || tapped_[as_key]);
    }
    if (button == SDL_BUTTON_LEFT || button == SDL_BUTTON_RIGHT) {
        mouse_held_.set(button == SDL_BUTTON_LEFT ? Button::r2 : Button::l2, pressed);
        if (pressed) {
            mouse_tapped_ = mouse_tapped_.with(mouse_held_);
            use_desk(Device::mouse);
        }
    }
}

void Devices::touch(Input held) {
    touch_ = std::move(held);
    add_held(touch_tapped_, touch_);
}

void Devices::set_input_mode(InputMode mode) {
    held_before_typing_ = mode.reads_text && !mode_.reads_text ? held_ : held_before_typing_;
    mode_ = mode;
}

bool Devices::game_wants(SDL_Scancode key) const {
    return key_map_.is_bound(key) || (mode_.reads_text && types_a_character(key));
}

void Devices::type(std::string_view text) {
    constexpr std::size_t longest_character = 4;
    if (mode_.reads_text) {
        const std::string_view line = text.substr(0, text.find_first_of("\t\r\n"));
        text_ = printable(text_ + std::string(line), most_typed_bytes - longest_character + 1);
    }
}

void Devices::withhold(SDL_Scancode key) {
    withheld_.set(key);
    skips_text_ = types_a_character(key);
}

void Devices::look_by(Vec2 degrees) {
    // While the game is paused it adds up.
    look_ = {wrap_degrees(look_.x + degrees.x), std::clamp(look_.y + degrees.y, -120.0f, 120.0f)};
}

void Devices::let_go() {
    capture_mouse(false);
    held_.reset();
    mouse_held_ = {};
}

void Devices::forget_taps() {
    touch_tapped_ = {};
    digits_.clear();
    text_.clear();
    wheel_ = 0;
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

bool Devices::shares_keyboard() const {
    return arrows_player_.value_or(keyboard_player_) != keyboard_player_;
}

bool Devices::is_key_down(SDL_Scancode key) const {
    const bool lent =
        shares_keyboard() &&
        (is_arrow(key) || std::ranges::count(arrow_buttons, key, &std::pair<SDL_Scancode, Button>::first) > 0);
    return (held_[key] || tapped_[key]) && !lent && !withheld_[key] && !(mode_.only_text && types_a_character(key));
}

bool Devices::is_down(std::size_t slot) const {
    return std::ranges::any_of(key_map_.keys(slot), [&](SDL_Scancode key) { return is_key_down(key); });
}

Input Devices::arrows_input() const {
    const auto share = [&](SDL_Scancode key) { return held_[key] || tapped_[key] ? 1.0f : 0.0f; };
    const Vec2 way{share(SDL_SCANCODE_RIGHT) - share(SDL_SCANCODE_LEFT),
                   share(SDL_SCANCODE_UP) - share(SDL_SCANCODE_DOWN)};
    Input input{.left = stick_of(way * (100 / std::max(length(way), 1.0f)))};
    for (const auto& [key, button] : arrow_buttons) {
        input.buttons.set(button, share(key) > 0);
    }
    return input;
}

Stick Devices::key_stick(std::size_t left, float percent) const {
    const auto axis = [&](std::size_t less) {
        return (is_down(less + 1) ? 1.0f : 0.0f) - (is_down(less) ? 1.0f : 0.0f);
    };
    const Vec2 way{axis(left), axis(left + 2)};
    return stick_of(way * (percent / std::max(length(way), 1.0f)));
}

Input Devices::take_keyboard() {
    Input input;
    for (std::size_t slot = 0; slot < key_map_.slot_count(); ++slot) {
        for (const SDL_Scancode key : key_map_.keys(slot)) {
            if (is_key_down(key)) {
                key_map_.press(slot, key, input);
            }
        }
    }
    input.text = std::exchange(text_, {});
    input.wheel = static_cast<std::int8_t>(std::exchange(wheel_, 0));
    input.buttons = input.buttons.with(mouse_held_).with(std::exchange(mouse_tapped_, {}));
    input.pointer = pointer_;
    const bool walking =
        (held_[SDL_SCANCODE_LALT] || held_[SDL_SCANCODE_RALT]) && !key_map_.is_bound(SDL_SCANCODE_LALT);
    input.left = key_stick(first_stick_way, walking ? walking_percent : 100);
    input.right = key_stick(first_stick_way + 4, 100);
    add_held(input, touch_);
    add_held(input, std::exchange(touch_tapped_, {}));
    input.left = input.left != Stick{} ? input.left : touch_.left;
    input.right = input.right != Stick{} ? input.right : touch_.right;
    tapped_.reset();
    taken_digits_ = std::exchange(digits_, {});

    const auto units = [](float degrees) {
        return static_cast<std::int16_t>(std::lround(degrees / Look::degrees_per_unit));
    };
    input.look = {units(look_.x), units(look_.y)};
    look_ = {};
    return input;
}

std::vector<Input> Devices::take() {
    std::vector<Input> inputs(last_used_.size(), Input{.present = false});
    if (shares_keyboard()) {
        inputs[static_cast<std::size_t>(*arrows_player_)] = arrows_input();
    }
    inputs[static_cast<std::size_t>(keyboard_player_)] = take_keyboard();
    for (Pad& pad : pads_) {
        const Buttons held = held_buttons(pad.controller.get());
        pad.spent.bits &= held.bits;
        const Buttons buttons = held.with(std::exchange(pad.tapped, {})).without(reserved_).without(pad.spent);
        if (pad.player && pad.player < players()) {
            add_pad(inputs[static_cast<std::size_t>(*pad.player)], pad.controller.get(), key_map_.from_pad(buttons));
        }
    }
    return inputs;
}

} // namespace tickyard
