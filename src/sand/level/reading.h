// The parts of the reader of a sand game's YAML. Each reports what is wrong and goes on.
#pragma once

#include "core/function_ref.h"
#include "core/yaml.h"
#include "objects/model/yaml_colour.h"
#include "sand/level/design.h"

namespace tickyard::sand {

/// A name that can stand in a probe or a command.
bool check_name(const YamlFile& file, const YamlNode& node, std::string_view name);

/// A table, as a map by name or as a list whose items have an `id`.
void read_table(const YamlFile& file, const YamlNode* table,
                FunctionRef<void(const std::string& name, const YamlNode& row, YamlReader& keys)> read_row);

/// The built-in tables with a game's `materials` and `reactions` over them, either of which may be null. Nothing if
/// they will not do.
std::optional<Materials> read_materials(const YamlFile& file, const YamlNode* materials, const YamlNode* reactions);

std::optional<Code> read_material(const YamlFile& file, const YamlNode* node, const Materials& materials);

/// The same for `abilities` and `perks`, into a design that has its materials and its scripts.
void read_armoury(const YamlFile& file, const YamlNode* abilities, const YamlNode* perks, Design& design);

/// Of a perk, or else of an ability. Empty if there is no node.
std::string read_item_name(const YamlFile& file, const YamlNode* node, const Armoury& armoury, bool perk);

/// A character's list of `abilities`.
Loadout read_loadout(const YamlFile& file, const YamlNode& list, const Armoury& armoury);

/// `fill`, `emit`, `things` and `players`, added to a level that has its size.
void read_contents(const YamlFile& file, YamlReader& keys, const Design& design, Level& level);

/// What an IntGrid value becomes, by its name in lower case or its number.
using IntGridTable = std::map<std::string, Code, std::less<>>;

/// Adds a level for each of the design's project's.
void add_map_levels(Design& design, const IntGridTable& table, Files& files, const Place& place,
                    Diagnostics& diagnostics);

/// The script's template of that name, in any case. Empty if there is none.
std::string template_like(const Design& design, std::string_view name);

/// From `brush`, which may be null.
BrushRules read_brush(const YamlFile& file, const YamlNode* node, const Materials& materials);

} // namespace tickyard::sand
