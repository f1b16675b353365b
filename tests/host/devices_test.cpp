#include "host/devices.h"

#include <gtest/gtest.h>

namespace tickyard {
namespace {

void pump(Devices& devices) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        devices.handle(event);
    }
}

void key(Devices& devices, SDL_Scancode code, bool pressed = true) {
    SDL_Event event{};
    event.type = pressed ? SDL_KEYDOWN : SDL_KEYUP;
    event.key.keysym.scancode = code;
    devices.handle(event);
}

/// SDL's own pretend gamepad, plugged in for as long as this lives.
class VirtualPad {
public:
    explicit VirtualPad(Uint16 vendor = 0) {
        SDL_VirtualJoystickDesc description{};
        description.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION;
        description.type = SDL_JOYSTICK_TYPE_GAMECONTROLLER;
        description.naxes = SDL_CONTROLLER_AXIS_MAX;
        description.nbuttons = SDL_CONTROLLER_BUTTON_MAX;
        description.vendor_id = vendor;
        description.product_id = vendor != 0 ? 0x2009 : 0;
        pad_ = SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&description));
        axis(SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
        axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
    }
    ~VirtualPad() {
        for (int device = 0; device < SDL_NumJoysticks(); ++device) {
            if (SDL_JoystickGetDeviceInstanceID(device) == SDL_JoystickInstanceID(pad_)) {
                SDL_JoystickDetachVirtual(device);
            }
        }
        SDL_JoystickClose(pad_);
    }
    VirtualPad(const VirtualPad&) = delete;
    VirtualPad& operator=(const VirtualPad&) = delete;

    void axis(SDL_GameControllerAxis which, Sint16 value) const { SDL_JoystickSetVirtualAxis(pad_, which, value); }
    void button(SDL_GameControllerButton which, bool pressed) const {
        SDL_JoystickSetVirtualButton(pad_, which, pressed ? 1 : 0);
    }

private:
    SDL_Joystick* pad_;
};

TEST(Devices, AGamesOwnKeysReplaceTheUsualOnes) {
    Devices devices(1);
    devices.set_key_map(KeyMap(std::vector<KeyChoice>{{Button::cross, "space"}, {Button::cross, "ctrl"}}));
    key(devices, SDL_SCANCODE_K);
    EXPECT_EQ(devices.take().front().buttons, Buttons{});
    key(devices, SDL_SCANCODE_SPACE);
    EXPECT_EQ(devices.take().front().buttons, Buttons{1});
    EXPECT_EQ(devices.key_map().label(Button::cross), "Space or Ctrl");
    EXPECT_EQ(devices.key_map().label(Button::triangle), "I");
}

KeyMap with_pause_and_fire() {
    Buttons start;
    start.set(Button::start);
    return KeyMap({}, {},
                  std::vector<InputAction>{{"pause", {"escape", "p"}, start}, {"fire", {"mouse_left", "space"}}});
}

void type(Devices& devices, std::string_view text) {
    SDL_Event event{};
    event.type = SDL_TEXTINPUT;
    std::ranges::copy(text, event.text.text);
    devices.handle(event);
}

TEST(Devices, KeysAndClicksPressActions) {
    using Names = std::vector<std::string>;
    Devices devices(1);
    devices.set_key_map(with_pause_and_fire());
    const auto tapped = [&](SDL_Scancode code) {
        key(devices, code);
        key(devices, code, false);
        return devices.take().front();
    };
    EXPECT_EQ(tapped(SDL_SCANCODE_ESCAPE).actions, Names{"pause"});
    EXPECT_EQ(tapped(SDL_SCANCODE_SPACE), (Input{.actions = {"fire"}}));
    EXPECT_EQ(tapped(SDL_SCANCODE_RETURN), (Input{.actions = {"start_key"}}));
    devices.click(SDL_BUTTON_LEFT, true);
    devices.click(SDL_BUTTON_LEFT, false);
    EXPECT_EQ(devices.take().front().actions, Names{"fire"});
    EXPECT_EQ(devices.take().front().actions, Names{});
}

TEST(Devices, TheWindowsKeysThatAGameTakesNeedAModifier) {
    KeyMap keys = with_pause_and_fire();
    EXPECT_EQ(keys.with_window_keys("{R}, {P} and Esc"), "R, Ctrl+P and Ctrl+Esc");
    keys.bind_key(keys.slot_of(control_named("fire")), SDL_SCANCODE_LCTRL);
    EXPECT_EQ(keys.with_window_keys("{P}"), "Alt+P");
    EXPECT_EQ(keys.rebindings().keys.at(0).action, "fire");
}

TEST(Devices, AKeyThatWasAlreadyDownTypesNothingIntoAField) {
    Devices devices(1);
    key(devices, SDL_SCANCODE_W);
    type(devices, "w");
    devices.set_input_mode({.reads_text = true, .only_text = true});
    SDL_Event repeat{.key = {.type = SDL_KEYDOWN, .repeat = 1, .keysym = {SDL_SCANCODE_W}}};
    devices.handle(repeat);
    type(devices, "w");
    key(devices, SDL_SCANCODE_K);
    type(devices, "ķ");
    EXPECT_EQ(devices.take().front(), (Input{.text = "ķ"}));
}

TEST(Devices, KeysMakeSticksAndAQuickTapIsNotLost) {
    Devices devices(1);
    key(devices, SDL_SCANCODE_W);
    key(devices, SDL_SCANCODE_A);
    key(devices, SDL_SCANCODE_SPACE);
    key(devices, SDL_SCANCODE_SPACE, false);
    const Input first = devices.take().at(0);
    EXPECT_EQ(first.left, (Stick{-71, 71}));
    EXPECT_TRUE(first.buttons.has(Button::triangle));
    key(devices, SDL_SCANCODE_A, false);
    key(devices, SDL_SCANCODE_LALT);
    EXPECT_EQ(devices.take().at(0), (Input{.left = {0, 30}}));
}

TEST(Devices, ASwitchPadsButtonsGoByPlaceAndAreNamedByLabel) {
    Devices devices(1);
    EXPECT_FALSE(SDL_GetHintBoolean(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, SDL_TRUE));
    constexpr Uint16 nintendo = 0x057e;
    const VirtualPad pad(nintendo);
    pump(devices);
    pad.button(SDL_CONTROLLER_BUTTON_A, true);
    pump(devices);
    EXPECT_TRUE(devices.take().at(0).buttons.has(Button::cross));
    EXPECT_EQ(devices.device_state(0).name_of(Button::cross), "B");
}

TEST(Devices, PadsComeAndGoWhilePlaying) {
    Devices devices(2);
    pump(devices);
    if (SDL_NumJoysticks() > 0) {
        GTEST_SKIP() << "a real gamepad is plugged in";
    }
    EXPECT_FALSE(devices.take().at(1).present);
    {
        const VirtualPad pad;
        pump(devices);
        pad.axis(SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
        pad.axis(SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MAX);
        pad.button(SDL_CONTROLLER_BUTTON_Y, true);
        pump(devices);
        pad.button(SDL_CONTROLLER_BUTTON_Y, false);
        pump(devices);
        const std::vector<Input> inputs = devices.take();
        EXPECT_EQ(inputs[0], Input{});
        EXPECT_EQ(inputs[1].left, (Stick{0, 100}));
        EXPECT_TRUE(inputs[1].buttons.has(Button::triangle) && inputs[1].buttons.has(Button::l2));
    }
    pump(devices);
    EXPECT_FALSE(devices.take().at(1).present);
}

TEST(Devices, APadGoesToPlayer1ThenJoinsAndComesBackToItsOwn) {
    Devices devices(1);
    pump(devices);
    if (SDL_NumJoysticks() > 0) {
        GTEST_SKIP() << "a real gamepad is plugged in";
    }
    devices.set_players(1, true);
    const auto tap = [&](const VirtualPad& pad) {
        for (const bool pressed : {false, true, false}) {
            pad.button(SDL_CONTROLLER_BUTTON_A, pressed);
            pump(devices);
        }
    };
    const VirtualPad first;
    tap(first);
    EXPECT_FALSE(devices.wants_player());
    EXPECT_EQ(devices.device_state(0).name_of(Button::cross), "Cross / A");
    key(devices, SDL_SCANCODE_W);
    EXPECT_EQ(devices.device_state(0).device, Device::mouse);
    key(devices, SDL_SCANCODE_LEFT);
    EXPECT_EQ(devices.device_state(0).device, Device::keyboard);

    auto second = std::make_unique<VirtualPad>();
    tap(*second);
    ASSERT_TRUE(devices.wants_player());
    devices.set_players(2, true);
    second.reset();
    pump(devices);
    EXPECT_FALSE(devices.take().at(1).present);
    second = std::make_unique<VirtualPad>();
    pump(devices);
    EXPECT_TRUE(devices.take().at(1).present);
}

TEST(Devices, OnePlayerHoldsSeveralAndPromptsFollowTheLastOneUsed) {
    Devices devices(1);
    pump(devices);
    if (SDL_NumJoysticks() > 0) {
        GTEST_SKIP() << "a real gamepad is plugged in";
    }
    constexpr Uint16 nintendo = 0x057e;
    const VirtualPad first;
    const VirtualPad second(nintendo);
    pump(devices);
    devices.assign(1, 0);
    devices.assign(2, 0);
    const auto prompt = [&] {
        pump(devices);
        return devices.device_state(0).name_of(Button::cross);
    };
    first.button(SDL_CONTROLLER_BUTTON_A, true);
    EXPECT_EQ(prompt(), "Cross / A");
    second.axis(SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX);
    EXPECT_EQ(prompt(), "B");
    key(devices, SDL_SCANCODE_UP);
    EXPECT_EQ(prompt(), devices.key_map().label(Button::cross));

    const std::vector<Input> inputs = devices.take();
    ASSERT_EQ(inputs.size(), 1);
    EXPECT_TRUE(inputs[0].buttons.has(Button::cross));
    EXPECT_EQ(std::pair(int{inputs[0].left.x}, int{inputs[0].right.y}), std::pair(100, 100));
    first.button(SDL_CONTROLLER_BUTTON_X, true);
    EXPECT_EQ(prompt(), "Cross / A");
}

TEST(Devices, RebindingSwapsAndSurvivesBeingKept) {
    KeyMap keys;
    keys.bind_key(static_cast<std::size_t>(Button::cross), SDL_SCANCODE_W);
    keys.bind_pad(Button::cross, Button::r2);
    const KeyMap kept({}, keys.rebindings());
    EXPECT_EQ(kept.label(Button::cross), "W");
    EXPECT_EQ(kept.stick_label(false), "K A S D");
    EXPECT_EQ(kept.pad_label(Button::r2), "Cross / A");
    EXPECT_TRUE(kept.from_pad({1}).has(Button::r2));
}

} // namespace
} // namespace tickyard
