#include "objects/view/variable_items.h"

#include "core/text.h"
#include "objects/lua/variables.h"

#include <fmt/core.h>

namespace tickyard::objects {
namespace {

constexpr std::size_t most_variables_shown = 500;
constexpr std::size_t longest_preview = 48;

/// A variable's `access` is here the whole of how the console reaches it.
std::vector<DebugItem> items_for(const LoadedScripts& scripts, const script::Snapshot& snapshot,
                                 std::span<const Variable> listed) {
    const Variables variables(scripts, snapshot);
    std::vector<DebugItem> items;
    for (const Variable& variable : listed.first(std::min(listed.size(), most_variables_shown))) {
        const auto& [name, value, path] = variable;
        const std::string label = name.empty() ? "\"\"" : printable(name.substr(0, longest_preview));
        if (variables.can_have_children(value)) {
            const auto children = [&scripts, snapshot, variable] {
                std::vector<Variable> inside = Variables(scripts, snapshot).children(variable.value);
                for (Variable& each : inside) {
                    each.access = each.access.empty() || variable.access.empty() ? "" : variable.access + each.access;
                }
                return items_for(scripts, snapshot, inside);
            };
            const std::string text =
                printable(variables.outline(value, longest_preview, 1).substr(0, 2 * longest_preview));
            items.push_back({.kind = DebugItem::Kind::tree, .label = label, .text = text, .children = children});
        } else if (const std::string text = variables.describe(value);
                   path.empty() || text.size() > 4 * longest_preview) {
            items.push_back({.label = fmt::format("{}: {}", label, printable(text.substr(0, longest_preview)))});
        } else {
            items.push_back(
                {.kind = DebugItem::Kind::field, .label = label, .command = "lua " + path + " = ", .text = text});
        }
    }
    if (listed.size() > most_variables_shown) {
        items.push_back(
            {.label = fmt::format("and {} more, which the console can show", listed.size() - most_variables_shown)});
    }
    return items;
}

std::vector<Variable> data_in_file(const Variables& variables, const Source& source) {
    std::vector<Variable> locals = variables.file_locals(source.code->name);
    std::erase_if(locals, [&](const Variable& local) { return variables.is_function(local.value); });
    return locals;
}

/// The globals and the scripts' own locals are in sight at once, and each module's are under its name.
std::vector<DebugItem> top_items(const LoadedScripts& scripts, const script::Snapshot& snapshot) {
    const Variables variables(scripts, snapshot);
    std::vector<Variable> top = variables.own_globals();
    for (const std::string& path : scripts.main_files) {
        std::ranges::move(data_in_file(variables, scripts.sources.at(path)), std::back_inserter(top));
    }
    top.push_back(variables.waiting_work());
    std::vector<DebugItem> items = items_for(scripts, snapshot, top);
    for (const auto& [path, source] : scripts.sources) {
        const std::vector<Variable> locals = data_in_file(variables, source);
        if (std::ranges::count(scripts.main_files, path) == 0 && !locals.empty()) {
            items.push_back({.kind = DebugItem::Kind::tree, .label = path, .children = [&scripts, snapshot, locals] {
                                 return items_for(scripts, snapshot, locals);
                             }});
        }
    }
    return items;
}

} // namespace

DebugItem variables_item(const LoadedScripts& scripts, const script::Snapshot& snapshot) {
    return {.kind = DebugItem::Kind::tree, .children = [&scripts, snapshot] { return top_items(scripts, snapshot); }};
}

} // namespace tickyard::objects
