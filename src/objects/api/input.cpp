// What the players do, as `step` is given it.
#include "objects/api/api.h"
#include "sim/sticks.h"

namespace tickyard::objects {
namespace {

constexpr std::array<std::string_view, 4> other_names{"a", "b", "x", "y"};

/// The handle's id is the set itself.
const Class& buttons_class() {
    static const Class type = [] {
        Class made{"Buttons", "A set of buttons. `a`, `b`, `x` and `y` are other names for the first four.", {}};
        for (const std::string_view name : button_field("").choices) {
            made.members.push_back({required(std::string(name), Type::flag), [](Turn&, Id bits, const Member& member) {
                                        return Data(
                                            Buttons{static_cast<std::uint16_t>(bits)}.has(*button_named(member.name)));
                                    }});
        }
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
            {required("look", Type::vector, "Mouse movement in this tick, in degrees: `x` right and `y` up.")},
            {required("commands", Type::table, "This tick's commands.").called("string[]")},
            {required("present", Type::flag, "Whether the player has a device.")},
        }};
    return type;
}

Vector vector_from_stick(Stick stick) {
    // In doubles, so that a stick at 30 % reads as 0.3.
    const Vector pushed{stick.x / 100.0, stick.y / 100.0, 0};
    return vector_of(stick) == Vec2{} ? Vector{} : pushed * (1 / std::max(length(pushed), 1.0));
}

} // namespace

Field button_field(std::string name) {
    std::vector<std::string_view> names;
    std::ranges::copy(names_of(Button{}), std::back_inserter(names));
    std::ranges::copy(other_names, std::back_inserter(names));
    return required(std::move(name), Type::text).one_of(std::move(names));
}

Data inputs_data(std::span<const Input> inputs, std::span<const Buttons> held) {
    Table all;
    for (const Input& input : inputs) {
        const Buttons before = held[all.list.size()];
        const auto set = [](Buttons buttons) { return Handle{&buttons_class(), buttons.bits}; };
        all.list.push_back(record({{"commands", Table{{input.commands.begin(), input.commands.end()}}},
                                   {"held", set(input.buttons)},
                                   {"left", vector_from_stick(input.left)},
                                   {"look", Vector{input.look.x / 100.0, input.look.y / 100.0, 0}},
                                   {"present", input.present},
                                   {"pressed", set(input.buttons.without(before))},
                                   {"released", set(before.without(input.buttons))},
                                   {"right", vector_from_stick(input.right)}}));
    }
    return all;
}

Chapter input_chapter() {
    return {"Input", {}, {&input_class(), &buttons_class()}};
}

} // namespace tickyard::objects
