#include "core/suggest.h"
#include "core/text.h"
#include "sand/atoms/update.h"
#include "sand/level/reading.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>

namespace tickyard {
/// The build puts atoms/materials.yaml into the program.
std::string_view built_in_materials();
} // namespace tickyard

namespace tickyard::sand {
namespace {

using Kind = YamlNode::Kind;

constexpr std::size_t most_reactions = 20000;

bool means_air(const YamlNode& node) {
    const std::string word = lower_case(node.text);
    return node.kind == Kind::nothing || word == "air" || word == "empty" || word == "nothing" || word == "none";
}

/// 0 for gases, 1 for what is loose and 2 for what is fixed.
int kind_of(const Material& material) {
    return material.phase == Phase::fixed ? 2 : (material.phase >= Phase::gas ? 0 : 1);
}

class TableReader {
public:
    /// `pictures` is null for the built-in tables, which name none.
    void read(const YamlFile& file, YamlReader& tables, Pictures* pictures) {
        read_statuses(file, tables.take("statuses"));
        const YamlNode* materials = tables.take("materials");
        const YamlNode* reactions = tables.take("reactions");
        std::vector<std::pair<std::size_t, const YamlNode*>> fuels;
        read_table(file, materials, [&](const std::string& name, const YamlNode& row, YamlReader& keys) {
            const std::size_t place = read_row(file, name, row, keys);
            if (const YamlNode* texture = keys.take("texture")) {
                materials_[place].texture = pictures != nullptr ? pictures->texture(file, *texture) : texture->text;
            }
            fuels.emplace_back(place, keys.take("burns_into"));
        });
        // It may name one that comes after it.
        for (const auto& [place, node] : fuels) {
            if (node != nullptr) {
                materials_[place].burns_into = name_at(file, *node).value_or("");
            }
        }

        std::vector<ReactionRule> added;
        const bool by_name = reactions != nullptr && reactions->kind == Kind::map;
        for (const YamlNode& row : by_name ? file.entries(*reactions) : file.items(reactions)) {
            read_reaction(file, row, added);
            if (added.size() > most_reactions) {
                file.error(row, fmt::format("there are more than {} reactions", most_reactions));
                return;
            }
        }
        std::erase_if(reactions_, [&](const ReactionRule& old) {
            return std::ranges::any_of(added, [&](const ReactionRule& line) {
                return (line.a == old.a && line.b == old.b) || (line.a == old.b && line.b == old.a);
            });
        });
        reactions_.insert(reactions_.end(), added.begin(), added.end());
    }

    std::optional<Materials> result() const {
        if (too_many_) {
            return std::nullopt;
        }
        Materials made(materials_, reactions_);
        made.statuses = statuses_;
        return made;
    }

private:
    void read_statuses(const YamlFile& file, const YamlNode* table) {
        constexpr std::size_t most = 32;
        std::vector<std::pair<std::size_t, const YamlNode*>> cures;
        read_table(file, table, [&](const std::string& name, const YamlNode& row, YamlReader& keys) {
            auto status = std::ranges::find(statuses_, name, &Status::name);
            if (name == "none" || (status == statuses_.end() && statuses_.size() == most)) {
                file.error(row, name == "none" ? "a status cannot be called 'none'"
                                               : fmt::format("there can be at most {} statuses", most));
                status = statuses_.begin();
            }
            status = status != statuses_.end() ? status : statuses_.insert(status, {name});
            if (const YamlNode* duration = keys.take("duration")) {
                status->ticks =
                    static_cast<std::int32_t>(std::lround(60 * file.number(*duration, 0.02f, 3600).value_or(1)));
            }
            keys.number("damage", status->damage, -1e5f, 1e5f);
            keys.number("speed", status->speed, 0, 4);
            keys.yes_or_no("drips", status->drips);
            status->colour = objects::read_colour(file, keys.take("colour")).value_or(status->colour);
            if (const YamlNode* names = keys.take("cures")) {
                cures.emplace_back(status - statuses_.begin(), names);
            }
        });
        for (const auto& [place, names] : cures) {
            statuses_[place].cures.clear();
            for (const YamlNode& name : one_or_list(names)) {
                statuses_[place].cures.push_back(read_status(file, name, statuses_));
            }
        }
    }

    std::size_t read_row(const YamlFile& file, const std::string& name, const YamlNode& row, YamlReader& keys) {
        // The table is of no use by then, and each search of it would be longer.
        auto found = too_many_ ? materials_.end() - 1 : std::ranges::find(materials_, name, &Material::name);
        if (means_air({.kind = Kind::scalar, .text = name}) || name == "same" || name == "awake" || name == "edge") {
            file.error(row, fmt::format("a material cannot be called '{}'", name));
        }
        const bool is_new = found == materials_.end();
        Material& material = is_new ? materials_.emplace_back(Material{.name = name}) : *found;
        if (const YamlNode* phase = is_new ? keys.need("phase") : keys.take("phase")) {
            const std::optional<std::size_t> chosen =
                lower_case(phase->text) == "solid" ? 0 : file.choice(*phase, names_of(Phase{}));
            material.phase = static_cast<Phase>(chosen.value_or(0));
        }
        keys.number("density", material.density, -1e6f, 1e6f);
        material.colour = objects::read_colour(file, keys.take("colour")).value_or(material.colour);
        keys.number("opacity", material.opacity, 0, 1);
        keys.number("grain", material.grain, 0, 1);
        keys.number("glow", material.glow, 0, 1);
        if (const YamlNode* node = keys.take("flammable")) {
            constexpr float usual = 0.1f;
            material.flammable = parse_number(node->text) ? file.number(*node, 0, 1).value_or(0)
                                                          : (file.yes_or_no(*node).value_or(false) ? usual : 0);
        }
        keys.number("blast", material.blast, 0, widest_blast);
        keys.yes_or_no("hot", material.hot);
        keys.number("flow", material.flow, 0.01f, 16);
        keys.number("strength", material.strength, 0, 1000);
        if (const YamlNode* gives = keys.take("gives")) {
            material.gives = read_status(file, *gives, statuses_);
        }
        keys.number("damage", material.damage, 0, 1e5f);
        keys.yes_or_no("listed", material.listed);
        if (!too_many_ && std::ranges::count(materials_, kind_of(material), kind_of) > Materials::most_of_a_kind) {
            too_many_ = true;
            file.error(row, fmt::format("there are too many materials of the phase '{}'", name_of(material.phase)),
                       fmt::format("there can be {0} gases, {0} liquids and powders, and {0} fixed ones",
                                   Materials::most_of_a_kind));
        }
        return static_cast<std::size_t>(&material - materials_.data());
    }

    std::optional<std::string> name_at(const YamlFile& file, const YamlNode& node) const {
        if (means_air(node)) {
            return "air";
        }
        const std::optional<std::string> name = file.text(node);
        if (name && std::ranges::count(materials_, lower_case(*name), &Material::name) == 0) {
            file.error(node, fmt::format("there is no material called '{}'", *name), suggest(*name, materials_));
            return std::nullopt;
        }
        return name ? std::optional(lower_case(*name)) : std::nullopt;
    }

    std::vector<std::optional<std::string>> names_at(const YamlFile& file, const YamlNode& node) const {
        std::vector<std::optional<std::string>> names;
        for (const YamlNode& item : one_or_list(&node)) {
            if (std::optional<std::string> name = name_at(file, item); name && std::ranges::count(names, name) == 0) {
                names.push_back(std::move(name));
            }
        }
        return names;
    }

    void read_reaction(const YamlFile& file, const YamlNode& row, std::vector<ReactionRule>& added) const {
        YamlReader keys(file, row);
        const YamlNode* a = keys.need("a");
        const YamlNode* b = keys.take("b");
        ReactionRule line;
        keys.number("chance", line.chance, 0, 1);
        keys.number("blast", line.blast, 0, widest_blast);
        // One that only switches a built-in one off makes nothing.
        const YamlNode unchanged{.kind = Kind::scalar, .text = "same"};
        const YamlNode* into = line.chance > 0 ? keys.need("into") : keys.take("into");
        into = into == nullptr && line.chance == 0 ? &unchanged : into;
        keys.finish();
        if (a == nullptr || into == nullptr) {
            return;
        }
        const std::span<const YamlNode> products = one_or_list(into);
        if (products.empty() || products.size() > (b != nullptr ? 2U : 1U)) {
            file.error(*into, b != nullptr ? "into must say what a and b become, as in [stone, steam]"
                                           : "with no b, into must be one material");
            return;
        }
        const auto product = [&](const YamlNode& node) {
            return lower_case(node.text) == "same" ? "" : name_at(file, node).value_or("");
        };
        const std::string first = product(products.front());
        const std::string second = products.size() == 1 ? first : product(products.back());
        const auto others = b != nullptr ? names_at(file, *b) : std::vector<std::optional<std::string>>(1);
        for (const std::optional<std::string>& one : names_at(file, *a)) {
            for (const std::optional<std::string>& other : others) {
                if (one == "air" && other.value_or("air") == "air") {
                    file.error(row, "air cannot react by itself", "an emitter makes atoms out of nothing");
                    return;
                }
                line.a = *one;
                line.b = other;
                line.into = {first.empty() ? *one : first, second.empty() ? other.value_or("air") : second};
                added.push_back(line);
            }
        }
    }

    std::vector<Status> statuses_;
    std::vector<Material> materials_;
    std::vector<ReactionRule> reactions_;
    bool too_many_ = false;
};

} // namespace

std::optional<Materials> read_materials(const YamlFile& file, YamlReader& tables, Pictures& pictures) {
    static const TableReader built_in = [] {
        Diagnostics none;
        const YamlFile own("materials.yaml", built_in_materials(), none);
        YamlReader keys(own, own.root());
        TableReader reader;
        reader.read(own, keys, nullptr);
        if (none.errors() > 0) {
            throw std::logic_error(none.describe());
        }
        return reader;
    }();
    TableReader reader = built_in;
    reader.read(file, tables, &pictures);
    return reader.result();
}

std::string read_status(const YamlFile& file, const YamlNode& node, std::span<const Status> statuses) {
    const std::string name = lower_case(file.text(node).value_or("none"));
    if (name != "none" && std::ranges::count(statuses, name, &Status::name) == 0) {
        file.error(node, fmt::format("there is no status called '{}'", node.text), suggest(name, statuses));
    }
    return name != "none" ? name : "";
}

std::optional<Code> read_material(const YamlFile& file, const YamlNode* node, const Materials& materials) {
    if (node == nullptr || !file.text(*node)) {
        return std::nullopt;
    }
    try {
        return means_air(*node) ? air : materials.named(node->text);
    } catch (const Error& error) {
        file.error(*node, error.what(), error.hint());
        return std::nullopt;
    }
}

} // namespace tickyard::sand
