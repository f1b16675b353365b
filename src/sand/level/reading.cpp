#include "sand/level/reading.h"

#include "core/text.h"

#include <fmt/core.h>

namespace tickyard::sand {

bool check_name(const YamlFile& file, const YamlNode& node, std::string_view name) {
    const bool fine = !name.empty() && name.find_first_of(". ,#\"\t\n") == std::string_view::npos;
    if (!fine) {
        file.error(node, fmt::format("'{}' cannot be a name", name), "use no spaces, dots, commas or quotes");
    }
    return fine;
}

void read_table(const YamlFile& file, const YamlNode* table,
                FunctionRef<void(const std::string& name, const YamlNode& row, YamlReader& keys)> read_row) {
    const bool by_name = table != nullptr && table->kind != YamlNode::Kind::list;
    std::set<std::string> seen;
    for (const YamlNode& row : by_name ? file.entries(*table) : file.items(table)) {
        YamlReader keys(file, row);
        const YamlNode* id = by_name ? nullptr : keys.take("name");
        id = by_name || id != nullptr ? id : keys.need("id");
        const std::string name = lower_case(id != nullptr ? id->text : row.key);
        if ((!by_name && id == nullptr) || !check_name(file, row, name)) {
            continue;
        }
        if (!seen.insert(name).second) {
            file.error(row, fmt::format("'{}' is given twice", name), "keep one of the two");
        }
        read_row(name, row, keys);
        keys.finish();
    }
}

std::string template_like(const Design& design, std::string_view name) {
    return design.scripts ? design.scripts->catalogue.template_like(name) : "";
}

} // namespace tickyard::sand
