#include "objects/api/files.h"

#include "core/json.h"
#include "objects/lua/lua_vm.h"

#include <fmt/core.h>

namespace tickyard::objects {
namespace {

/// A tick reads no file, so only those that were read while the scripts loaded are there in play.
std::shared_ptr<const std::string> text_file(const ScriptContext& context, const std::string& name) {
    if (context.loading != nullptr) {
        context.loading->scripts.assets.load_text(context.loading->files, name);
    }
    std::shared_ptr<const std::string> text = context.scripts.assets.text(name);
    if (!text) {
        throw Error(fmt::format("the file '{}' was not loaded", name),
                    "check that it is there. A name that is put together in play needs ReadFile(name) at the top of a "
                    "file");
    }
    return text;
}

Data json_data(const Value& value, int depth) {
    if (depth >= Data::deepest) {
        throw Error(fmt::format("this JSON is nested more than {} deep", Data::deepest));
    }
    if (const auto* list = value.as<Value::List>()) {
        Table table;
        for (const Value& item : *list) {
            table.list.push_back(item.is_null() ? Data(false) : json_data(item, depth + 1));
        }
        return table;
    }
    if (const auto* map = value.as<Value::Map>()) {
        std::vector<Entry> entries;
        entries.reserve(map->size());
        for (const auto& [key, item] : *map) {
            entries.emplace_back(key, json_data(item, depth + 1));
        }
        return record(std::move(entries));
    }
    return from_saved_form(value);
}

Data read_text(ScriptContext& context, Arguments arguments) {
    const std::shared_ptr<const std::string> text = text_file(context, arguments[0].string());
    context.vm.charge(std::ssize(*text) / 64);
    return *text;
}

Data read_json(ScriptContext& context, Arguments arguments) {
    const std::string name = arguments[0].string();
    const std::shared_ptr<const std::string> text = text_file(context, name);
    context.vm.charge(std::ssize(*text));
    try {
        return json_data(parse_json(*text), 0);
    } catch (const Error& error) {
        throw Error(fmt::format("cannot use '{}': {}", name, error.what()), error.hint());
    }
}

} // namespace

void add_file_functions(Chapter& chapter) {
    const Field file = required("file", Type::text);
    chapter.functions.insert(
        chapter.functions.end(),
        {
            {"ReadFile",
             {file},
             "string",
             "The text of one of the game's own files, in UTF-8 and with `\\n` at the end of each line. It is read as "
             "the game loads.",
             When::always,
             read_text},
            {"ReadJson",
             {file},
             "any",
             "The same, as new tables. A null is nil, or false in a list.",
             When::always,
             read_json},
        });
}

} // namespace tickyard::objects
