#include "objects/input_use.h"

#include "objects/api/api.h"
#include "tickyard/core/fields.h"

namespace tickyard::objects {
namespace {

bool is_button_set(std::string_view table) {
    return table == "held" || table == "pressed" || table == "released";
}

/// Calls `visit` with each read of a field that may be an input's.
void for_each_input_read(const LoadedScripts& scripts,
                         FunctionRef<void(const Source&, const script::FieldAccess&)> visit) {
    std::set<std::pair<std::string_view, std::string_view>> assigned;
    for (const auto& [path, source] : scripts.sources) {
        for (const script::FieldAccess& access : source.accesses) {
            if (access.assigns && !access.table.empty() && !is_button_set(access.table)) {
                assigned.emplace(access.table, access.field);
            }
        }
    }
    constexpr std::array<std::string_view, 4> own_tables{"_ENV", "state", "saved", "self"};
    for (const auto& [path, source] : scripts.sources) {
        for (const script::FieldAccess& access : source.accesses) {
            if (!access.assigns && std::ranges::count(own_tables, access.table) == 0 &&
                !scripts.engine_globals.contains(access.table) && !assigned.contains({access.table, access.field})) {
                visit(source, access);
            }
        }
    }
}

} // namespace

InputUse find_input_use(const LoadedScripts& scripts) {
    InputUse use;
    std::map<Button, Place> buttons;
    // Names such as `x` and `start` are too common to be taken for buttons unless they are read from a set of them.
    const auto note_button = [&](std::string_view name, bool from_a_set, const Source& source, int line) {
        const std::optional<Button> button = button_named(name);
        if (button && (from_a_set || (name == name_of(*button) && *button < Button::start))) {
            buttons.try_emplace(*button, source.place(line));
        }
    };
    for_each_input_read(scripts, [&](const Source& source, const script::FieldAccess& read) {
        const bool of_input = !is_button_set(read.table);
        use.left_stick = use.left_stick || (of_input && read.field == "left") || read.field == "nudge";
        use.right_stick = use.right_stick || (of_input && read.field == "right");
        use.pointer = use.pointer || read.field == "pointer";
        use.commands = use.commands || read.field == "commands";
        note_button(read.field, is_button_set(read.table), source, read.line);
        // In `pressed[name]`, the name can be any of the file's strings.
        if (read.field.empty() && is_button_set(read.table)) {
            for (const Source::Literal& literal : source.literals) {
                note_button(literal.text, literal.text.size() > 1, source, literal.line);
            }
        }
    });
    for (const auto& [button, place] : buttons) {
        use.buttons.push_back({button, place});
    }
    return use;
}

} // namespace tickyard::objects
