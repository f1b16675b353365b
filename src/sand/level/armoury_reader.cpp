#include "assets/stock_sounds.h"
#include "core/suggest.h"
#include "core/text.h"
#include "sand/level/reading.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>

namespace tickyard {
/// The build puts loadout/armoury.yaml into the program.
std::string_view built_in_armoury();
} // namespace tickyard

namespace tickyard::sand {
namespace {

using How = PerkEffect::Number::How;

constexpr std::size_t most_items = 1000;

/// `large_clip` as "Large Clip".
std::string title_of(std::string name) {
    for (std::size_t at = 0; at < name.size(); ++at) {
        name[at] = name[at] == '_' ? ' ' : name[at];
        if ((at == 0 || name[at - 1] == ' ') && name[at] >= 'a' && name[at] <= 'z') {
            name[at] = static_cast<char>(name[at] - 'a' + 'A');
        }
    }
    return name;
}

template <class Row>
Row& row_of(const YamlFile& file, std::vector<Row>& rows, const std::string& name, const YamlNode& node) {
    auto found = std::ranges::find(rows, name, &Item::name);
    if (found == rows.end() && rows.size() == most_items) {
        file.error(node, fmt::format("there can be at most {} of these", most_items));
        return rows.back();
    }
    return found != rows.end() ? *found : rows.emplace_back(Row{{.name = name, .title = title_of(name)}});
}

/// What a shot's stats and a perk's changes to them both have, besides numbers.
void read_traces(const YamlFile& file, YamlReader& keys, const Materials& materials, auto& shot) {
    for (const auto& [key, name] : {std::pair("trail", &shot.trail), {"leaves", &shot.leaves}}) {
        if (const std::optional<Code> code = read_material(file, keys.take(key), materials)) {
            *name = *code != air ? materials[*code].name : "";
        }
    }
    if (const std::optional<Vec3> colour = objects::read_colour(file, keys.take("colour"))) {
        shot.colour = *colour;
    }
    if (const YamlNode* gives = keys.take("gives")) {
        shot.gives = read_status(file, *gives, materials.statuses);
    }
}

/// `clip_size` is what the probe calls it.
const YamlNode* take_stat(YamlReader& keys, const Stat& stat) {
    const YamlNode* node = keys.take(stat.name);
    return node == nullptr && stat.name == "clip" ? keys.take("clip_size") : node;
}

void read_shot(const YamlFile& file, const YamlNode& node, const Materials& materials, Stats& stats) {
    YamlReader keys(file, node);
    for (const Stat& stat : stat_table) {
        if (const YamlNode* number = take_stat(keys, stat)) {
            stats.*stat.member = file.number(*number, stat.low, stat.high).value_or(stats.*stat.member);
        }
    }
    read_traces(file, keys, materials, stats);
    keys.finish();
}

void read_icon(const YamlFile& file, const YamlNode& node, Item& item) {
    constexpr std::size_t side = 7;
    const std::vector<std::string_view> rows = split(node.text, '|');
    if (rows.size() != side || std::ranges::any_of(rows, [](std::string_view row) {
            return row.size() != side || row.find_first_not_of("#.") != std::string_view::npos;
        })) {
        file.error(node, "an icon must be 7 rows of 7 marks",
                   "write # or . for each, and | between rows, all in quotes");
        return;
    }
    item.icon.assign(rows.begin(), rows.end());
}

void read_item(const YamlFile& file, YamlReader& keys, const Materials& materials, Item& item) {
    keys.text("title", item.title);
    keys.text("about", item.about);
    keys.choice("rarity", item.rarity);
    keys.yes_or_no("in_chests", item.in_chests);
    if (const YamlNode* icon = keys.take("icon")) {
        read_icon(file, *icon, item);
    }
    if (const YamlNode* shot = keys.take("shot")) {
        read_shot(file, *shot, materials, item.shot);
    }
    if (const YamlNode* sound = keys.take("sound")) {
        std::vector<std::string_view> names = stock_sound_names();
        names.emplace_back("none");
        item.sound = names[file.choice(*sound, names).value_or(0)];
    }
}

PerkEffect read_changes(const YamlFile& file, const YamlNode& node, const Materials& materials, PerkKind kind) {
    PerkEffect changes;
    YamlReader keys(file, node);
    for (const Stat& stat : stat_table) {
        const YamlNode* change = take_stat(keys, stat);
        if (change == nullptr) {
            continue;
        }
        std::string_view text = change->text;
        const How how = text.starts_with('x') ? How::multiply : (text.ends_with('%') ? How::add_share : How::add);
        text = trimmed(text.substr(how == How::multiply ? 1 : 0, text.size() - (how == How::add ? 0 : 1)));
        const std::optional<double> by = parse_number(text);
        if (!by || std::abs(*by) > 1e5 || (how == How::multiply && *by < 0)) {
            file.error(*change, fmt::format("{} cannot be changed by '{}'", change->key, change->text),
                       "for each level, +2 adds, +50% adds a share of the base, and x1.5 multiplies");
        } else if (kind != PerkKind::passive && (stat.name == "clip" || stat.name == "rate" || stat.name == "reload")) {
            file.error(*change, fmt::format("only a passive perk can change {}", change->key), "write kind: passive");
        } else {
            changes.numbers.push_back({stat.member, how, static_cast<float>(how == How::add_share ? *by / 100 : *by)});
        }
    }
    read_traces(file, keys, materials, changes);
    keys.finish();
    return changes;
}

void read_perk(const YamlFile& file, const YamlNode& row, YamlReader& keys, const Design& design, Perk& perk) {
    read_item(file, keys, *design.materials, perk);
    keys.choice("kind", perk.kind);
    keys.choice("when", perk.when);
    keys.number("delay", perk.delay, 0, 10);
    if (const YamlNode* modify = keys.take("modify")) {
        perk.modify = read_changes(file, *modify, *design.materials, perk.kind);
    }
    for (const auto& [key, name] : {std::pair("lua", &perk.lua), {"on_impact", &perk.on_impact}}) {
        if (const YamlNode* function = keys.take(key)) {
            *name = file.text(*function).value_or("");
            if (!design.scripts || !design.scripts->has_function(*name)) {
                file.error(*function, fmt::format("no script has a global function called '{}'", *name),
                           fmt::format("{} names a global function(shot) of a file that 'script' gives", key));
            }
        }
    }
    const auto has_shot = [](const YamlNode& entry) { return lower_case(entry.key) == "shot"; };
    if (perk.kind != PerkKind::effect && std::ranges::any_of(row.items, has_shot)) {
        file.error(row, "only an effect has a shot of its own", "write kind: effect, or change shots with modify");
    }
}

void read_items(const YamlFile& file, const YamlNode* abilities, const YamlNode* perks, Design& design) {
    read_table(file, abilities, [&](const std::string& name, const YamlNode& row, YamlReader& keys) {
        read_item(file, keys, *design.materials, row_of(file, design.armoury.abilities, name, row));
    });
    read_table(file, perks, [&](const std::string& name, const YamlNode& row, YamlReader& keys) {
        read_perk(file, row, keys, design, row_of(file, design.armoury.perks, name, row));
    });
}

} // namespace

void read_armoury(const YamlFile& file, const YamlNode* abilities, const YamlNode* perks, Design& design) {
    Diagnostics none;
    const YamlFile own("armoury.yaml", built_in_armoury(), none);
    YamlReader keys(own, own.root());
    read_items(own, keys.take("abilities"), keys.take("perks"), design);
    if (none.errors() > 0) {
        throw std::logic_error(none.describe());
    }
    read_items(file, abilities, perks, design);
}

std::string read_item_name(const YamlFile& file, const YamlNode* node, const Armoury& armoury, bool perk) {
    const std::optional<std::string> text = node != nullptr ? file.text(*node) : std::nullopt;
    std::string name = lower_case(text.value_or(""));
    if (text && (perk ? armoury.perk(name) == nullptr : armoury.ability(name) == nullptr)) {
        file.error(*node, fmt::format("there is no {} called '{}'", perk ? "perk" : "ability", *text),
                   perk ? suggest(name, armoury.perks) : suggest(name, armoury.abilities));
    }
    return name;
}

Loadout read_loadout(const YamlFile& file, const YamlNode& list, const Armoury& armoury) {
    const auto at_most = [&](const YamlNode* node, std::size_t most, std::string_view what) {
        const std::span<const YamlNode> rows = file.items(node);
        if (rows.size() > most) {
            file.error(rows[most], fmt::format("there can be at most {} {}", most, what));
        }
        return rows.first(std::min(rows.size(), most));
    };
    Loadout loadout;
    for (const YamlNode& row : at_most(&list, most_abilities, "abilities")) {
        if (row.kind == YamlNode::Kind::scalar) {
            loadout.weapons.push_back({read_item_name(file, &row, armoury, false)});
            continue;
        }
        YamlReader keys(file, row);
        Weapon& weapon = loadout.weapons.emplace_back(Weapon{read_item_name(file, keys.need("id"), armoury, false)});
        auto slot = weapon.perks.begin();
        for (const YamlNode& perk : at_most(keys.take("perks"), perk_slots, "perks in an ability")) {
            if (perk.kind == YamlNode::Kind::scalar) {
                *slot = Stack{read_item_name(file, &perk, armoury, true)};
            } else if (perk.kind != YamlNode::Kind::nothing) {
                YamlReader perk_keys(file, perk);
                *slot = Stack{read_item_name(file, perk_keys.need("id"), armoury, true)};
                perk_keys.whole("level", (*slot)->level, 1, highest_level);
                perk_keys.finish();
            }
            ++slot;
        }
        keys.finish();
    }
    return loadout;
}

} // namespace tickyard::sand
