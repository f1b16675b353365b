#include "course/combat/move_table.h"

#include "core/suggest.h"
#include "core/text.h"
#include "core/yaml.h"

#include <fmt/core.h>

#include <ranges>

namespace tickyard::course {
namespace {

constexpr float longest = 18'000;
constexpr float farthest = 1000;
constexpr float most = 1e6;
constexpr std::size_t most_moves = 500;

void read_span(const YamlFile& file, YamlReader& reader, std::string_view key, Vec2& span) {
    const YamlNode* node = reader.take(key);
    if (node == nullptr) {
        return;
    }
    if (lower_case(node->text) == "no") {
        span = {};
    } else if (node->kind != YamlNode::Kind::list || node->items.size() != 2) {
        file.error(*node, fmt::format("{} takes a first and a last frame", key), fmt::format("write {}: [6, 15]", key));
    } else {
        span.x = file.number(node->items[0], 0, longest).value_or(0);
        span.y = file.number(node->items[1], 0, longest).value_or(span.x);
        if (span.y < span.x) {
            file.error(*node, fmt::format("{} ends before it begins", key), "write the smaller number first");
        }
    }
}

void read_rules(const YamlFile& file, const YamlNode& node, MeleeRules& rules) {
    YamlReader reader(file, node);
    reader.number("reach", rules.reach, 0, farthest);
    reader.number("cone", rules.cone, 0, 180);
    reader.number("close_reach", rules.close_reach, 0, farthest);
    reader.number("strike_distance", rules.strike_distance, 0, farthest);
    reader.number("lock_range", rules.lock_range, 0, farthest);
    reader.number("cross_delay", rules.cross_delay, 0, longest);
    reader.number("tackle_delay", rules.tackle_delay, 0, longest);
    reader.number("reaction", rules.reaction, 0, longest);
    reader.number("stun", rules.stun, 0, longest);
    reader.number("knockdown", rules.knockdown, 0, longest);
    reader.number("rise", rules.rise, 0, longest);
    reader.number("power", rules.power, 0, most);
    reader.number("power_refill", rules.power_refill, 0, most);
    reader.number("power_drain", rules.power_drain, 0, most);
    reader.number("struggle", rules.struggle, 0, most);
    reader.number("grab_range", rules.grab_range, 0, farthest);
    reader.number("hold_distance", rules.hold_distance, 0, farthest);
    reader.number("grab", rules.grab, 0, longest);
    reader.number("spin", rules.spin, 0, longest);
    reader.number("throw_stick", rules.throw_stick, 0, 1);
    reader.number("wall_range", rules.wall_range, 0, farthest);
    reader.number("tackle_range", rules.tackle_range, 0, farthest);
    reader.number("tackle", rules.tackle, 0, longest);
    reader.number("mug", rules.mug, 0, longest);
    reader.number("mug_angle", rules.mug_angle, 0, 180);
    reader.number("mug_jump", rules.mug_jump, 0, longest);
    reader.finish();
}

void read_fighters(const YamlFile& file, const YamlNode& node, FighterRules& rules) {
    YamlReader reader(file, node);
    reader.number("engage", rules.engage, 0, farthest);
    reader.number("give_up", rules.give_up, 0, most);
    read_span(file, reader, "pause", rules.pause);
    reader.number("every", rules.every, 1, longest);
    reader.number("every_if_targeted", rules.every_if_targeted, 1, longest);
    reader.number("grab_weight", rules.grab_weight, 0, most);
    reader.number("tackle_weight", rules.tackle_weight, 0, most);
    reader.finish();
}

bool is_situation(std::string_view word) {
    return std::ranges::count(situations, word) > 0;
}

void read_move(const YamlFile& file, const YamlNode& node, Move& move) {
    YamlReader reader(file, node);
    reader.text("from", move.from);
    if (const std::string word = lower_case(move.from); is_situation(word)) {
        move.from = word;
    }
    reader.choice("button", move.button);
    reader.number("damage", move.damage, 0, most);
    reader.number("wall_damage", move.wall_damage, 0, most);
    reader.number("hit", move.hit, 1, longest);
    read_span(file, reader, "chain", move.chain);
    reader.number("idle", move.idle, 1, longest);
    reader.choice("effect", move.effect);
    reader.yes_or_no("blockable", move.blockable);
    reader.number("power", move.power, 0, most);
    reader.number("push", move.push, 0, 50);
    reader.number("lunge", move.lunge, 0, 50);
    reader.choice("pose", move.pose);
    reader.number("weight", move.weight, 0, most);
    reader.finish();
}

/// Whether a move, as it now stands among the others, can be played.
void check_move(const YamlFile& file, const YamlNode& node, const Move& move, const MoveTable& table) {
    const auto fault = [&](const std::string& what, std::string hint) {
        file.error(node, fmt::format("{} {}", move.name, what), std::move(hint));
    };
    if (is_situation(lower_case(move.name)) || move.name == "tackle" || move.name == "fall") {
        fault("cannot be the name of a move", "choose another");
    }
    if (move.hit > move.idle || (move.chain != Vec2{} && (move.chain.x < move.hit || move.chain.y > move.idle))) {
        fault(fmt::format("hits at {}, {}and is idle at {}", move.hit,
                          move.chain != Vec2{} ? fmt::format("chains from {} to {} ", move.chain.x, move.chain.y) : "",
                          move.idle),
              "these must come in that order");
    }
    if (move.is_throw() && move.from != "grab") {
        fault("cannot use circle", "circle grabs and tackles; only a move 'from: grab' can have it, and is a throw");
    }
    const Move* root = &move;
    for (std::size_t links = 0; root != nullptr && links <= table.moves.size(); ++links) {
        root = table.named(root->from);
    }
    const Move* before = table.named(move.from);
    if (root != nullptr) {
        fault("can never start", "the moves that it follows go round in a circle");
    } else if (before != nullptr && before->chain == Vec2{}) {
        fault(fmt::format("follows {}, which has no chain window", move.from), "give that one a chain: [FIRST, LAST]");
    } else if (before == nullptr && !is_situation(move.from)) {
        std::vector<std::string_view> known(situations.begin(), situations.end());
        std::ranges::copy(table.moves | std::views::transform(&Move::name), std::back_inserter(known));
        fault(fmt::format("is from '{}', which is no move or situation", move.from), suggest(move.from, known));
    }
    for (const Move& other : table.moves) {
        if (&other != &move && other.from == move.from && (other.answers(move.button) || move.answers(other.button))) {
            fault(fmt::format("has the same 'from' and button as {}", other.name),
                  fmt::format("change that move instead, or remove it with '{}: no'", other.name));
        }
    }
}

void read_move_list(const YamlFile& file, const YamlNode& list, MoveTable& table) {
    const std::span<const YamlNode> entries = file.entries(list);
    if (entries.size() > most_moves) {
        file.error(list, fmt::format("a table may have {} moves", most_moves));
        return;
    }
    for (const YamlNode& node : entries) {
        const auto known = std::ranges::find(table.moves, node.key, &Move::name);
        if (lower_case(node.text) == "no" && known != table.moves.end()) {
            table.moves.erase(known);
        } else if (lower_case(node.text) == "no") {
            file.error(node, fmt::format("there is no move '{}' to remove", node.key), suggest(node.key, table.moves));
        } else {
            read_move(file, node, known != table.moves.end() ? *known : table.moves.emplace_back(Move{node.key}));
        }
    }
    for (const YamlNode& node : entries) {
        if (const Move* move = table.named(node.key)) {
            check_move(file, node, *move, table);
        }
    }
}

MoveTable read_over(MoveTable table, const std::string& name, std::string_view bytes, Diagnostics& diagnostics) {
    const YamlFile file(name, bytes, diagnostics);
    YamlReader reader(file, file.root());
    if (const YamlNode* rules = reader.take("rules")) {
        read_rules(file, *rules, table.rules);
    }
    if (const YamlNode* fighters = reader.take("fighters")) {
        read_fighters(file, *fighters, table.fighters);
    }
    if (const YamlNode* moves = reader.take("moves")) {
        read_move_list(file, *moves, table);
    }
    reader.finish();
    return table;
}

} // namespace

const Move* MoveTable::named(std::string_view name) const {
    const auto found = std::ranges::find(moves, name, &Move::name);
    return found != moves.end() ? &*found : nullptr;
}

const Move* MoveTable::started_by(Trigger press, std::string_view from) const {
    const auto found =
        std::ranges::find_if(moves, [&](const Move& move) { return move.from == from && move.answers(press); });
    return found != moves.end() ? &*found : nullptr;
}

const MoveTable& default_moves() {
    static const MoveTable table = [] {
        Diagnostics unheard;
        return read_over({}, "moves.yaml", built_in_moves(), unheard);
    }();
    return table;
}

MoveTable read_moves(const std::string& name, std::string_view bytes, Diagnostics& diagnostics) {
    return read_over(default_moves(), name, bytes, diagnostics);
}

} // namespace tickyard::course
