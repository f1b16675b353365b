#include "objects/api/reference.h"

#include "core/transformed.h"
#include "objects/api/api.h"

#include <fmt/format.h>

namespace tickyard::objects {
namespace {

constexpr std::string_view introduction = R"(# Lua reference

`tickyard api --markdown` writes this page from the table that defines the bindings. [Lua](lua.md) explains how the
parts fit together. A `?` marks what may be left out. A `Ref` is an object, its id or its name, a player, a fighter or an enemy.
A `Colour` is `{ r, g, b }` from 0 to 1, `"#rrggbb"`, or one of `white grey black red orange gold yellow green cyan blue
purple pink brown`.
)";

std::string cell(std::string_view text) {
    std::string escaped;
    for (const char letter : text) {
        escaped += letter == '|' ? "\\|" : std::string(1, letter);
    }
    return escaped;
}

std::string row(const Field& field, bool read_only) {
    std::vector<std::string_view> words = field.choices;
    // The help names the endings of files.
    std::erase_if(words, [](std::string_view word) { return word.starts_with('.'); });
    if (std::ranges::all_of(words, [&](std::string_view word) { return field.help.find(word) != std::string::npos; })) {
        words.clear();
    }
    const bool shown = !field.fallback.is_nil() && !read_only && field.help.find("unless given") == std::string::npos &&
                       field.type != Type::orientation;
    return fmt::format("| `{}` | `{}`{} | {}{}{} |\n", field.name,
                       cell(field.type_name.empty() ? written_type(field.type) : field.type_name),
                       read_only ? ", read-only" : "", cell(field.help),
                       words.empty() ? "" : fmt::format(" Known: `{}`.", fmt::join(words, " ")),
                       shown ? fmt::format(" Default `{}`.", source_of(field.fallback)) : "");
}

std::string table_head(std::string_view first) {
    return fmt::format("\n| {} | Type | Meaning |\n|---|---|---|\n", first);
}

std::string call_of(const Function& function) {
    std::vector<std::string> names =
        transformed(function.parameters, [](const Field& each) { return each.name + (each.required ? "" : "?"); });
    if (!function.options.empty()) {
        names.emplace_back(std::ranges::any_of(function.options, &Field::required) ? "options" : "options?");
    }
    return fmt::format("`{}({})`", function.name, fmt::join(names, ", "));
}

std::string functions_text(std::span<const Function> functions) {
    std::string text = functions.empty() ? "" : "\n| Function | Returns | Does |\n|---|---|---|\n";
    for (const Function& function : functions) {
        text += fmt::format("| {} | {} | {} |\n", call_of(function),
                            function.returns.empty() ? "" : "`" + cell(function.returns) + "`", cell(function.help));
    }
    // An option that several functions share is described once.
    std::vector<std::pair<const Field*, std::vector<std::string>>> options;
    for (const Function& function : functions) {
        for (const Field& option : function.options) {
            auto found = std::ranges::find_if(options, [&](const auto& each) {
                return each.first->name == option.name && each.first->help == option.help;
            });
            (found != options.end() ? *found : options.emplace_back(&option, std::vector<std::string>()))
                .second.push_back(function.name);
        }
    }
    text += options.empty() ? "" : "\n| Option | Type | Meaning | Of |\n|---|---|---|---|\n";
    for (const auto& [option, owners] : options) {
        std::string line = row(*option, false);
        line.insert(line.find("` |"), option->required ? "" : "?");
        text += fmt::format("{} `{}` |\n", line.substr(0, line.size() - 1), fmt::join(owners, "`, `"));
    }
    return text;
}

std::string class_text(const Class& type) {
    std::string text = fmt::format("\n### {}\n\n{}\n", type.name, type.help);
    if (!type.members.empty() && std::ranges::all_of(type.members, &std::string::empty, &Member::help)) {
        return text + fmt::format("It has `{}`.\n", fmt::join(transformed(type.members, &Member::name), " "));
    }
    text += type.members.empty() ? "" : table_head("Field");
    for (const Member& member : type.members) {
        text += row(member, member.get != nullptr && member.set == nullptr);
    }
    return text;
}

} // namespace

std::string reference_of(const Api& api) {
    std::string text = std::string(introduction) + "\n## What a script may define\n" + functions_text(api.callbacks);
    for (const Chapter& chapter : api.chapters) {
        text += fmt::format("\n## {}\n{}", chapter.title, functions_text(chapter.functions));
        for (const Class* type : chapter.classes) {
            text += class_text(*type);
        }
    }
    text += "\n## Components\n";
    const Catalogue catalogue;
    for (const Slot slot : catalogue.components()) {
        text += fmt::format("\n### {}\n\n{}\n{}", catalogue[slot].name, catalogue[slot].help,
                            slot != Slot::generic ? table_head("Property") : "");
        for (const Property& property : catalogue.properties_of(slot)) {
            text += row(property, property.read_only);
        }
    }
    return text;
}

} // namespace tickyard::objects
