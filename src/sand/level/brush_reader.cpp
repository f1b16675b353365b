#include "sand/level/reading.h"

namespace tickyard::sand {
namespace {

/// The two are in the same order.
constexpr std::array<std::string_view, 5> tool_names{"paint", "erase", "crate", "fire", "explode"};
constexpr std::array tool_buttons{Button::r2, Button::l2, Button::square, Button::circle, Button::triangle};

} // namespace

BrushRules read_brush(const YamlFile& file, const YamlNode* node, const Materials& materials) {
    BrushRules rules;
    for (const Material& material : materials.all()) {
        if (material.listed) {
            rules.palette.push_back(materials.named(material.name));
        }
    }
    std::ranges::stable_sort(rules.palette, {}, [&](Code code) { return materials[code].phase; });
    const auto bar_all = [&](bool barred) {
        std::ranges::for_each(tool_buttons, [&](Button button) { rules.barred.set(button, barred); });
    };
    if (node != nullptr && node->kind == YamlNode::Kind::scalar) {
        bar_all(!file.yes_or_no(*node).value_or(true));
    } else if (node != nullptr) {
        YamlReader keys(file, *node);
        if (const YamlNode* names = keys.take("materials")) {
            rules.palette.clear();
            for (const YamlNode& name : file.items(names)) {
                if (const Code code = read_material(file, &name, materials).value_or(air); code != air) {
                    rules.palette.push_back(code);
                }
            }
        }
        const YamlNode* tools = keys.take("tools");
        bar_all(tools != nullptr);
        for (const YamlNode& tool : file.items(tools)) {
            rules.barred.set(tool_buttons.at(file.choice(tool, tool_names).value_or(0)), false);
        }
        keys.finish();
    }
    if (rules.barred.has(Button::r2) || rules.palette.empty()) {
        rules.palette.clear();
        rules.barred.set(Button::r2);
    }
    return rules;
}

} // namespace tickyard::sand
