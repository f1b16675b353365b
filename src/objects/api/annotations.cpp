#include "core/transformed.h"
#include "objects/api/api.h"
#include "objects/api/reference.h"

#include <fmt/format.h>

#include <set>

namespace tickyard::objects {
namespace {

constexpr std::string_view preamble = R"(---@meta
-- Tickyard's Lua API. `tickyard api` writes this file.

---@alias VectorLike Vector|number[]|{ x: number?, y: number?, z: number? }
---@alias OrientationLike Orientation|number[]|{ yaw: number?, pitch: number?, roll: number? }
---@alias Colour VectorLike|string
---@alias Capsule number[]|{ radius: number, half_height: number }
---@alias Ref integer|string|Object|Player|Fighter|Enemy

---The table that probes and tests read. Like every variable, it is saved, rewound and rolled back.
---@type table<any, any>
state = {}

---Plain data that the window keeps from one run to the next.
---@type table<any, any>
saved = {}

)";

std::string type_of(const Field& field, bool written) {
    if (!field.type_name.empty()) {
        return field.type_name;
    }
    // A file's name may be any text.
    if (!field.choices.empty()) {
        std::vector<std::string> words = transformed(field.choices, [](std::string_view choice) {
            return choice.starts_with('.') ? "string" : fmt::format("\"{}\"", choice);
        });
        words.erase(std::ranges::unique(words).begin(), words.end());
        return fmt::format("{}", fmt::join(words, "|"));
    }
    return std::string(written ? written_type(field.type) : read_type(field.type));
}

/// One that is read is never marked optional, even if it can be nil: a warning on every use would hide the real ones.
std::string field_line(const Field& field, bool written, bool optional) {
    return fmt::format("---@field {}{} {}{}{}\n", field.name, optional ? "?" : "", type_of(field, written),
                       field.help.empty() ? "" : " # ", field.help);
}

/// A plain table passes for one of these, so they can have the type that is read, which has the operators.
bool is_triple(const Field& field) {
    return field.type == Type::vector || field.type == Type::orientation;
}

std::string options_class(const Function& function) {
    std::string name = function.name + ".Options";
    std::ranges::replace(name, ':', '.');
    return name;
}

/// Its `@param` and `@return` lines and its parameters' names.
std::pair<std::string, std::string> signature_of(const Function& function) {
    std::string lines = fmt::format("---{}\n", function.help);
    std::vector<std::string> names;
    for (const Field& parameter : function.parameters) {
        lines += fmt::format("---@param {}{} {} {}\n", parameter.name, parameter.required ? "" : "?",
                             type_of(parameter, true), parameter.help);
        names.push_back(parameter.name);
    }
    if (!function.options.empty()) {
        lines +=
            fmt::format("---@param options{} {}\n", std::ranges::any_of(function.options, &Field::required) ? "" : "?",
                        options_class(function));
        names.emplace_back("options");
    }
    if (!function.returns.empty()) {
        lines += fmt::format("---@return {}\n", function.returns);
    }
    return {lines, fmt::format("{}", fmt::join(names, ", "))};
}

std::string function_text(const Function& function) {
    std::string text;
    if (!function.options.empty()) {
        text = fmt::format("---@class (exact) {}\n", options_class(function));
        for (const Field& option : function.options) {
            text += field_line(option, true, !option.required);
        }
        text += "\n";
    }
    // Methods hang on a local for each class, so that `Vector` can be a function too.
    std::string name = function.name.starts_with("results.") ? "_Results" + function.name.substr(7) : function.name;
    name.insert(0, name.find(':') != std::string::npos ? "_" : "");
    const auto [lines, parameters] = signature_of(function);
    return fmt::format("{}{}function {}({}) end\n\n", text, lines, name, parameters);
}

/// Each component twice: as it is read from an object, and as it is written in a description.
std::string components_text(std::string& object_fields) {
    const Catalogue catalogue;
    std::string text;
    std::string description =
        "---@class Description\n---@field name? string\n---@field template? string\n---@field [string] any\n";
    for (const Slot slot : catalogue.components()) {
        const Property& component = catalogue[slot];
        std::string read = fmt::format("---{}\n---@class component.{}\n", component.help, component.name);
        std::string written = fmt::format("---@class description.{}\n", component.name);
        for (const Property& property : catalogue.properties_of(slot)) {
            read += field_line(property, !property.read_only && !is_triple(property), false);
            written += property.read_only ? "" : field_line(property, true, true);
        }
        const std::string open = slot == Slot::generic ? "---@field [string] any\n" : "";
        text += read + open + "\n" + written + open + "\n";
        description += fmt::format("---@field {0}? description.{0}|false # {1}\n", component.name, component.help);
        object_fields += fmt::format("---@field {0} component.{0} # {1}\n", component.name, component.help);
    }
    object_fields += "---@field [string] any\n";
    return text + description + "\n";
}

std::string class_text(const Class& type, std::string_view object_fields) {
    std::string text = fmt::format("---{}\n---@class {}\n", type.help, type.name);
    for (const Member& member : type.members) {
        text += field_line(member, member.set != nullptr && !is_triple(member), type.name.ends_with("Description"));
    }
    if (type.declared != nullptr) {
        text += "---@field [string] boolean\n";
    }
    if (type.name == "Vector") {
        text += "---@operator add(VectorLike): Vector\n---@operator sub(VectorLike): Vector\n---@operator "
                "mul(VectorLike|number): Vector\n"
                "---@operator div(VectorLike|number): Vector\n---@operator unm: Vector\n";
    } else if (type.name == "Orientation") {
        text += "---@operator mul(Vector): Vector\n---@operator mul(Orientation): Orientation\n";
    }
    return fmt::format("{}{}local _{} = {{}}\n\n", text, &type == &object_class() ? object_fields : "", type.name);
}

} // namespace

std::string annotations_of(const Api& api) {
    std::string object_fields;
    std::string text = std::string(preamble) + components_text(object_fields);
    std::set<std::string> tables{"math", "table", "results"};
    for (const Chapter& chapter : api.chapters) {
        for (const Class* type : chapter.classes) {
            text += class_text(*type, object_fields);
        }
        for (const Function& function : chapter.functions) {
            const std::size_t dot = function.name.find('.');
            if (dot != std::string::npos && tables.insert(function.name.substr(0, dot)).second) {
                text += function.name.substr(0, dot) + " = {}\n\n";
            }
            text += function_text(function);
        }
    }
    for (const Function& callback : api.callbacks) {
        const std::vector<std::string> parameters = transformed(callback.parameters, [](const Field& parameter) {
            return parameter.name + (parameter.required ? ": " : "?: ") + type_of(parameter, false);
        });
        text += fmt::format("---{}\n---@type fun({}){}{}\n{} = nil\n\n", callback.help, fmt::join(parameters, ", "),
                            callback.returns.empty() ? "" : ": ", callback.returns, callback.name);
    }
    text.pop_back();
    return text;
}

} // namespace tickyard::objects
