// What the players do, as `step` is given it.
#include "core/transformed.h"
#include "objects/lua/stack.h"
#include "sim/lens.h"
#include "sim/sticks.h"

namespace tickyard::objects {
namespace {

constexpr std::array<std::string_view, 4> other_names{"a", "b", "x", "y"};

constexpr std::size_t button_count = names_of(Button{}).size();

/// The handle's id is the set itself: a bit for each button, and then for each of the game's actions.
const Class& buttons_class() {
    static const Class type = [] {
        Class made{"Buttons",
                   "A set of buttons, and of the game's own actions. `a`, `b`, `x` and `y` are other names for the "
                   "first four.",
                   {}};
        for (const std::string_view name : button_field("").choices) {
            made.members.push_back(
                {required(std::string(name), Type::flag), [](ScriptContext&, Id bits, const Member& member) {
                     return Data(Buttons{static_cast<std::uint16_t>(bits)}.has(*button_named(member.name)));
                 }});
        }
        made.declared = [](const LoadedScripts& scripts) {
            return transformed(scripts.settings.actions,
                               [](const InputAction& action) { return std::string_view(action.name); });
        };
        made.get_declared = [](Id bits, std::size_t place) { return Data((bits >> (button_count + place) & 1) != 0); };
        return made;
    }();
    return type;
}

const Class& input_class() {
    static const Class type{
        "Input",
        "One player's part in a tick.",
        {
            {required("held", Type::any, "Those that are down.").called("Buttons")},
            {required("pressed", Type::any, "Those that went down on this tick.").called("Buttons")},
            {required("released", Type::any, "Those that came up on this tick.").called("Buttons")},
            {required("left", Type::vector,
                      "The left stick or W A S D: `x` right and `y` up, from -1 to 1, and no longer than 1.")},
            {required("right", Type::vector, "The right stick or the arrows.")},
            {{"nudge",
              Type::vector,
              {},
              "For grids and menus: one step along x or y when either stick or the d-pad is pushed, again after "
              "0.3 s, and then 8 times a second. Otherwise nil. In 2D its y is down, like the world's."}},
            {required("look", Type::vector, "Mouse movement in this tick, in degrees: `x` right and `y` up.")},
            {required("pointer", Type::table, "The mouse.").called("Pointer")},
            {required("wheel", Type::whole, "The notches that the mouse wheel turned in this tick. Up is positive.")},
            {required("text", Type::text,
                      "What was typed in this tick. The window collects typing only on the ticks after one on which "
                      "this was read.")},
            {required("commands", Type::table, "This tick's commands.").called("string[]")},
            {required("present", Type::flag, "Whether the player has a device.")},
        }};
    return type;
}

const Class& pointer_class() {
    static const Class type{
        "Pointer",
        "The mouse. Its left button is also `r2`, and its right `l2`. The window leaves it free if a script reads "
        "`pointer`.",
        {
            {required("x", Type::number, "In the HUD's units.")},
            {required("y", Type::number, "In the HUD's units.")},
            {required("world", Type::vector,
                      "The point that it is over. In 3D, where its ray meets z = 0, or is 1000 m long.")},
            {required("origin", Type::vector, "Of its ray, in 3D.")},
            {required("direction", Type::vector, "Of its ray, in 3D.")},
            {required("held", Type::flag, "The left button is down.")},
            {required("pressed", Type::flag, "It went down on this tick.")},
            {required("released", Type::flag, "It came up on this tick.")},
            {required("present", Type::flag, "Whether there is a mouse. Without one, the positions are zero.")},
        }};
    return type;
}

Data pointer_data(const Input& input, Buttons before, const Camera& camera) {
    constexpr float longest = 1000;
    const Vec2 at = input.pointer.value_or(Pointer{}).units();
    Vec3 world;
    Vec3 direction;
    if (input.pointer && camera.pixels != Vec2{}) {
        const Vec2 away = (at + camera.pointer_origin - camera.pixels * 0.5f) * (1 / camera.zoom);
        world = level(camera.position) + Vec3{away.x, away.y, 0};
    } else if (input.pointer) {
        direction = Lens(camera, {1280, 720}).direction_through({at.x / 1280, at.y / 720});
        const bool meets =
            camera.position.z * direction.z < 0 && std::abs(camera.position.z) < longest * std::abs(direction.z);
        world = meets ? level(camera.position - direction * (camera.position.z / direction.z))
                      : camera.position + direction * longest;
    }
    const bool held = input.buttons.has(Button::r2);
    return record({{"direction", direction},
                   {"held", held},
                   {"origin", camera.position},
                   {"present", input.pointer.has_value()},
                   {"pressed", held && !before.has(Button::r2)},
                   {"released", !held && before.has(Button::r2)},
                   {"world", world},
                   {"x", at.x},
                   {"y", at.y}});
}

Vector vector_from_stick(Stick stick) {
    // In doubles, so that a stick at 30 % reads as 0.3.
    const Vector pushed{stick.x / 100.0, stick.y / 100.0, 0};
    return vector_of(stick) == Vec2{} ? Vector{} : pushed * (1 / std::max(length(pushed), 1.0));
}

Stick nudge_of(const ScriptContext& context, const Input& input, StickRepeat& repeat) {
    const auto pad = [&](Button less, Button more) {
        return (input.buttons.has(more) ? 100 : 0) - (input.buttons.has(less) ? 100 : 0);
    };
    const Stick stick = vector_of(input.left) != Vec2{} ? input.left : input.right;
    const int x = stick.x + pad(Button::pad_left, Button::pad_right);
    const int y = stick.y + pad(Button::pad_down, Button::pad_up);
    const auto sign = [](int push) { return static_cast<std::int8_t>(std::clamp(push / 50, -1, 1)); };
    // On a diagonal it keeps to the axis that it had.
    const bool across = std::abs(x) == std::abs(y) ? repeat.way.y == 0 : std::abs(x) > std::abs(y);
    const Stick way = across ? Stick{sign(x), 0} : Stick{0, sign(y)};
    repeat = {way, way == repeat.way && way != Stick{} ? repeat.ticks + 1 : 0};
    const std::int64_t repeating = repeat.ticks - context.ticks(0.3);
    if (way == Stick{} || (repeat.ticks > 0 && (repeating < 0 || repeating % context.ticks(0.125) != 0))) {
        return {};
    }
    return way;
}

Data nudge_data(const ScriptContext& context, Stick way) {
    return way == Stick{} ? Data() : Vector{way.x * 1.0, (context.scripts.is_flat() ? -way.y : way.y) * 1.0, 0};
}

Id bits_of(Buttons buttons, std::span<const std::string> held, std::span<const InputAction> actions) {
    Id bits = buttons.bits;
    for (std::size_t place = 0; place < actions.size(); ++place) {
        bits |= Id{std::ranges::count(held, actions[place].name) > 0 ? 1 : 0} << (button_count + place);
    }
    return bits;
}

} // namespace

Field button_field(std::string name) {
    std::vector<std::string_view> names;
    std::ranges::copy(names_of(Button{}), std::back_inserter(names));
    std::ranges::copy(other_names, std::back_inserter(names));
    return required(std::move(name), Type::text).one_of(std::move(names));
}

void note_nudges(ScriptContext& context, std::span<const Input> inputs) {
    context.state.stick_repeats.resize(inputs.size());
    for (std::size_t player = 0; player < inputs.size(); ++player) {
        context.nudges.at(player) = nudge_of(context, inputs[player], context.state.stick_repeats[player]);
    }
}

Data inputs_data(const ScriptContext& context, std::span<const Input> inputs, std::span<const Camera> cameras) {
    const std::vector<InputAction>& actions = context.scripts.settings.actions;
    const auto set = [](Id bits) { return Handle{&buttons_class(), bits}; };
    Table all;
    for (const Input& input : inputs) {
        const std::size_t player = all.list.size();
        const Id now = bits_of(input.buttons, input.actions, actions);
        const Id before = bits_of(context.state.held[player], context.state.held_actions[player], actions);
        std::vector<Entry> parts{{"commands", Table{{input.commands.begin(), input.commands.end()}}},
                                 {"held", set(now)},
                                 {"left", vector_from_stick(input.left)},
                                 {"look", Vector{input.look.x / 100.0, input.look.y / 100.0, 0}},
                                 {"nudge", nudge_data(context, context.nudges.at(player))},
                                 {"pointer", pointer_data(input, context.state.held[player], cameras[player])},
                                 {"present", input.present},
                                 {"pressed", set(now & ~before)},
                                 {"released", set(before & ~now)},
                                 {"right", vector_from_stick(input.right)},
                                 {"wheel", std::int64_t{input.wheel}}};
        if (!input.text.empty()) {
            parts.emplace_back("text", input.text);
        }
        all.list.push_back(record(std::move(parts)));
    }
    return all;
}

int index_input(lua_State* lua) {
    if (text_at(lua, 2) != "text") {
        return 0;
    }
    context_of(lua).state.reads_text = true;
    lua_pushliteral(lua, "");
    return 1;
}

Chapter input_chapter() {
    return {"Input", {}, {&input_class(), &buttons_class(), &pointer_class()}};
}

} // namespace tickyard::objects
