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
                FunctionRef<void(const std::string& name, const YamlNode& row, YamlReader& keys)> read_row,
                std::string_view first) {
    const bool by_name = table != nullptr && table->kind != YamlNode::Kind::list;
    const auto is_first = [&](const YamlNode& row) {
        const auto names_it = [&](const YamlNode& key) {
            return (key.key == "name" || key.key == "id") && lower_case(key.text) == first;
        };
        return by_name ? lower_case(row.key) == first : std::ranges::any_of(row.items, names_it);
    };
    const std::span<const YamlNode> written = by_name ? file.entries(*table) : file.items(table);
    std::vector<std::reference_wrapper<const YamlNode>> rows(written.begin(), written.end());
    std::ranges::stable_partition(rows, is_first);
    std::set<std::string> seen;
    for (const YamlNode& row : rows) {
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

std::optional<Cell> read_size(const YamlFile& file, const YamlNode& node, int least, int most) {
    const std::vector<float> sides =
        file.numbers(node, "width, height", static_cast<float>(least), static_cast<float>(most));
    if (std::ranges::any_of(sides, [](float side) { return side != std::floor(side); })) {
        file.error(node, fmt::format("{} must be in whole cells", node.key));
    }
    return sides.empty() ? std::nullopt : std::optional(cell_at({sides[0], sides[1]}));
}

std::string Pictures::load(const YamlFile& file, const YamlNode* node) {
    const std::optional<std::string> name = node != nullptr ? file.text(*node) : std::nullopt;
    if (name && !has_picture_ending(*name)) {
        file.error(*node, fmt::format("'{}' is not a picture", *name),
                   "name a PNG, JPEG or Aseprite file, with its ending");
    } else if (name) {
        std::string path = typed_path(*name).generic_string();
        if (cache.knows(path) || files.read_lazily(path)) {
            cache.load(files, path, file.place(*node), diagnostics);
        } else {
            diagnostics.warning(file.place(*node), fmt::format("'{}' is missing, so the level does without it", path),
                                "paths start from the game's folder");
        }
        return path;
    }
    return {};
}

std::string Pictures::texture(const YamlFile& file, const YamlNode& node) {
    if (node.text.find('.') != std::string::npos) {
        return load(file, &node);
    }
    return std::string(pattern_names[file.choice(node, pattern_names).value_or(0)]);
}

std::string template_like(const Design& design, std::string_view name) {
    return design.scripts ? design.scripts->catalogue.template_like(name) : "";
}

} // namespace tickyard::sand
