// The parts of the reader of a sand game's YAML. Each reports what is wrong and goes on.
#pragma once

#include "core/function_ref.h"
#include "core/yaml.h"
#include "objects/model/yaml_colour.h"
#include "sand/level/design.h"

namespace tickyard::sand {

/// A name that can stand in a probe or a command.
bool check_name(const YamlFile& file, const YamlNode& node, std::string_view name);

/// A table, as a map by name or as a list whose items have an `id`. The row called `first` is read before the rest.
void read_table(const YamlFile& file, const YamlNode* table,
                FunctionRef<void(const std::string& name, const YamlNode& row, YamlReader& keys)> read_row,
                std::string_view first = {});

/// Loads the pictures that the file names.
struct Pictures {
    Files& files;
    AssetCache& cache;
    Diagnostics& diagnostics;

    /// Returns its name in the cache, which is empty for null. One that is missing is a warning.
    std::string load(const YamlFile& file, const YamlNode* node);

    /// The same, but it may also be a built-in pattern.
    std::string texture(const YamlFile& file, const YamlNode& node);
};

/// A width and a height, in whole cells.
std::optional<Cell> read_size(const YamlFile& file, const YamlNode& node, int least, int most);

/// The built-in tables with a game's `statuses`, `materials` and `reactions` over them. Nothing if they will not do.
std::optional<Materials> read_materials(const YamlFile& file, YamlReader& tables, Pictures& pictures);

/// Empty for `none`.
std::string read_status(const YamlFile& file, const YamlNode& node, std::span<const Status> statuses);

std::optional<Code> read_material(const YamlFile& file, const YamlNode* node, const Materials& materials);

/// The same for `abilities` and `perks`, into a design that has its materials and its scripts.
void read_armoury(const YamlFile& file, const YamlNode* abilities, const YamlNode* perks, Design& design);

/// Of a perk, or else of an ability. Empty if there is no node.
std::string read_item_name(const YamlFile& file, const YamlNode* node, const Armoury& armoury, bool perk);

/// A character's list of `abilities`.
Loadout read_loadout(const YamlFile& file, const YamlNode& list, const Armoury& armoury);

/// The usual types with a game's over them, into a design that has its armoury. Either table may be null.
void read_creatures(const YamlFile& file, const YamlNode* players, const YamlNode* enemies, Pictures& pictures,
                    Design& design);

/// `fill`, `emit`, `things` and `players`, added to a level that has its size.
void read_contents(const YamlFile& file, YamlReader& keys, const Design& design, Pictures& pictures, Level& level);

/// A thing that appears in play. It has the keys of a line of `things`, but no place.
ThingSpawn read_spawn(const YamlFile& file, const YamlNode& type, const YamlNode& options, const Design& design);
Drop read_drop(const YamlFile& file, const YamlNode& row, const Design& design);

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
