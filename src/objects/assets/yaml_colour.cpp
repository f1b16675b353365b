#include "objects/assets/yaml_colour.h"

#include "objects/model/types.h"

#include <fmt/core.h>

namespace tickyard::objects {

std::optional<Vec3> read_colour(const YamlFile& file, const YamlNode& node) {
    if (node.kind == YamlNode::Kind::list) {
        const std::vector<float> parts = file.numbers(node, "red, green, blue", 0, 255);
        if (parts.empty()) {
            return std::nullopt;
        }
        return Vec3{parts[0], parts[1], parts[2]} / (std::ranges::max(parts) > 1 ? 255.0f : 1.0f);
    }
    const Field colour{.type = Type::colour};
    for (const std::string& text : {node.text, '#' + node.text}) {
        if (const std::optional<Data> value = try_conform(colour, text)) {
            return value->get<Vector>().narrow();
        }
    }
    file.error(node, fmt::format("{} must be a colour", node.key),
               "write \"#rrggbb\" in quotes, since a bare # starts a comment; or [red, green, blue]; or a name");
    return std::nullopt;
}

} // namespace tickyard::objects
