#include "objects/model/yaml_colour.h"

#include "objects/model/types.h"

#include <fmt/core.h>

namespace tickyard::objects {

std::optional<Vec3> read_colour(const YamlFile& file, const YamlNode* node) {
    if (node == nullptr) {
        return std::nullopt;
    }
    if (node->kind == YamlNode::Kind::list) {
        const std::vector<float> parts = file.numbers(*node, "red, green, blue", 0, 255);
        if (parts.empty()) {
            return std::nullopt;
        }
        return Vec3{parts[0], parts[1], parts[2]} / (std::ranges::max(parts) > 1 ? 255.0f : 1.0f);
    }
    for (const std::string& text : {node->text, '#' + node->text}) {
        if (const std::optional<Vec3> colour = colour_named(text)) {
            return colour;
        }
    }
    file.error(*node, fmt::format("{} must be a colour", node->key),
               "write \"#rrggbb\" in quotes, since a bare # starts a comment; or [red, green, blue]; or a name\n" +
                   colour_suggestion(node->text));
    return std::nullopt;
}

} // namespace tickyard::objects
