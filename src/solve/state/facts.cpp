#include "solve/state/facts.h"

#include "core/json.h"
#include "objects/space/collider.h"
#include "sim/probe.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>

#include <cmath>

namespace tickyard::solve {

using objects::Data;
using objects::Slot;

namespace {

/// A fact that takes more values than this while nothing is pressed, or in a moment's play, is a timer or a position.
constexpr std::size_t most_passing_values = 4;

/// All the places of a list together may take this many times the values of one.
constexpr std::size_t column_share = 8;

/// Into how many parts the stretch between a number's first value and its nearest limit is cut. With 1, a tank that
/// drains as the player walks would never be seen to run dry. Each more multiplies the situations.
constexpr double gauge_parts = 4;

/// More objects of one template than this are as good as this many.
constexpr Hash most_made = 4;

Hash hash_of_number(double number) {
    return mix_bits(std::bit_cast<Hash>(number + 0.0)) | 1;
}

bool is_timer(const Path& path) {
    return path.name == ChangeFinder::timers_name || (path.parent != nullptr && is_timer(*path.parent));
}

int progress_of(const Change& change) {
    if (change.kind == Change::Kind::gone) {
        return progress_of_a_pickup;
    }
    const double rise = change.value.number() - change.before.number();
    return change.value.is_number() && std::isfinite(rise) ? static_cast<int>(3 * std::clamp(rise, -4.0, 4.0)) : 1;
}

bool has_own_component(const objects::Object& object, const objects::Catalogue& catalogue) {
    return std::ranges::any_of(catalogue.components(),
                               [&](Slot slot) { return slot >= Slot::count && object.has(slot); });
}

bool is_player_or_view(const objects::Object& object, const objects::Simulation& simulation) {
    const objects::Object* player = object_of_player(simulation.state(), 0);
    return object.has(Slot::camera) || object.parent != 0 || (player != nullptr && player->id == object.id);
}

} // namespace

Hash hash_of(const Facts& facts) {
    Hash hash = 0;
    for (const auto& [path, value, column] : facts) {
        hash = hash_combine(hash_combine(hash, path), value);
    }
    return hash;
}

FactReader::FactReader(const Game& start, const Options& options, Rules rules) : rules_(rules) {
    if (const objects::Simulation* simulation = simulation_of(start)) {
        changes_ = std::make_unique<ChangeFinder>(*simulation);
        uses_ = std::make_unique<script::ValueUses>(simulation->scripts().program->files);
    }
    for (const std::string& path : options.paths()) {
        for (const std::string_view part : split(path, '.')) {
            asked_.emplace(part);
        }
    }
}

bool FactReader::is_looked_up(const objects::Object& object) const {
    const objects::Catalogue& catalogue = changes_->start().store().catalogue();
    const auto begins_name = [&](const std::string& text) { return object.name().starts_with(text); };
    const auto is_its_kind = [&](const std::string& text) {
        const objects::Property* component = catalogue.find_component(text);
        return object.is_a(text) || (component != nullptr && object.has(component->slot));
    };
    return (!object.name().empty() && (uses_->has_text(object.name()) || asked_.contains(object.name()))) ||
           asked_.contains("object_count") || std::ranges::any_of(uses_->first_arguments_of("Object"), begins_name) ||
           std::ranges::any_of(uses_->first_arguments_of("Objects"), is_its_kind) ||
           std::ranges::any_of(uses_->first_arguments_of("Each"), is_its_kind);
}

bool FactReader::is_scripted(const objects::Object& object) const {
    constexpr std::array moving{Slot::animation, Slot::locomotion, Slot::body, Slot::generic};
    return std::ranges::any_of(moving, [&](Slot slot) { return object.has(slot); }) || object.parent != 0 ||
           !object.raw(Slot::tag).text().empty() || has_own_component(object, changes_->start().store().catalogue()) ||
           is_looked_up(object);
}

bool FactReader::is_inert(const Path& path) const {
    for (const Path* part = &path; part != nullptr; part = part->parent) {
        // The whole of `state` is hardly ever what is asked about.
        if (part->name != "state" && asked_.contains(part->name)) {
            return false;
        }
    }
    return uses_->is_inert(path.name, path.parent != nullptr ? path.parent->name : "(local)");
}

FactReader::Heed FactReader::heed_of_property(const Change& change, const objects::Simulation& now) const {
    const objects::Object& object = *change.object;
    // Those of one template that were made in play have one path, and are only counted.
    if (change.path.parent->hash != ChangeFinder::path_of(object)) {
        return Heed::never;
    }
    if (change.slot == Slot::generic || change.slot >= Slot::count) {
        // A foe's health and moods count in a fine search.
        if (!rules_.is_fine && object.has(Slot::locomotion) && !is_player_or_view(object, now) &&
            !is_looked_up(object)) {
            return Heed::later;
        }
        const bool is_component = change.slot != Slot::generic && now.store().catalogue()[change.slot].is_component();
        return !is_component && is_inert(change.path) ? Heed::unneeded : Heed::fully;
    }
    if (change.slot == Slot::position || change.slot == Slot::orientation) {
        const bool counts = rules_.is_fine || (may_block(now.store(), object) && change.slot == Slot::position);
        return counts && !is_player_or_view(object, now) ? Heed::fully : Heed::never;
    }
    constexpr std::array switches{Slot::collider, Slot::solid,  Slot::one_way, Slot::collider_enabled,
                                  Slot::box,      Slot::sphere, Slot::layer,   Slot::spawner_enabled};
    return std::ranges::count(switches, change.slot) > 0 ? Heed::fully : Heed::never;
}

FactReader::Heed FactReader::heed_of(const Change& change, const objects::Simulation& now) const {
    switch (change.kind) {
    case Change::Kind::variable:
        return is_inert(change.path) ? Heed::unneeded : Heed::fully;
    case Change::Kind::property:
        return heed_of_property(change, now);
    case Change::Kind::made:
        // Shots and sparks come and go.
        return change.object->has(Slot::collider) && (rules_.is_fine || !change.object->has(Slot::locomotion))
                   ? Heed::fully
                   : Heed::never;
    default:
        return rules_.is_fine || heeded_.contains(change.path.hash) ||
                       may_block(changes_->start().store(), *change.object) || is_looked_up(*change.object)
                   ? Heed::fully
                   : Heed::unneeded;
    }
}

Hash FactReader::range_of(std::string_view name, double number, double start) const {
    const script::ValueUses::Limits* limits = uses_->limits_of(name);
    if (limits == nullptr) {
        return 0;
    }
    std::set<double> all = limits->numbers;
    for (const std::string& variable : limits->variables) {
        if (const std::vector<double> numbers = changes_->numbers_named(variable); numbers.size() == 1) {
            all.insert(numbers.front());
        }
    }
    const auto stretch_of = [&](double value) {
        return 2 * std::distance(all.begin(), all.lower_bound(value)) + (all.contains(value) ? 1 : 0);
    };
    if (stretch_of(number) != stretch_of(start)) {
        return static_cast<Hash>(stretch_of(number)) + 100;
    }
    const auto above = all.upper_bound(start);
    if (all.contains(start) || (number > start ? above == all.end() : above == all.begin())) {
        return 0;
    }
    const double share = (number - start) / ((number > start ? *above : *std::prev(above)) - start);
    const Hash part = std::isfinite(share) ? static_cast<Hash>(gauge_parts * share) : 0;
    return part == 0 ? 0 : 2 * part + (number > start ? 1 : 0);
}

void FactReader::add_data(const Change& change, Hash path, const Data& value, const Data& before, Facts& facts) const {
    if (const auto* vector = value.as<objects::Vector>()) {
        const auto was = before.get<objects::Vector>();
        const bool is_place = change.kind == Change::Kind::property && change.slot == Slot::position;
        const auto add = [&](Hash axis, double now, double then) {
            const double step = rules_.step;
            add_data(change, hash_combine(path, axis), is_place ? std::round((now - then) / step) : now,
                     is_place ? 0.0 : then, facts);
        };
        add(1, vector->x, was.x);
        add(2, vector->y, was.y);
        add(3, vector->z, was.z);
    } else if (following_.contains(path) ||
               (value.is_number() && before.is_number() && value.number() == before.number())) {
        return;
    } else if (rough_.contains(path) || rough_.contains(change.path.column)) {
        if (const Hash range = value.is_number() ? range_of(change.path.name, value.number(), before.number()) : 0) {
            facts.push_back({path, range});
        }
    } else {
        facts.push_back(
            {path, value.is_number() ? hash_of_number(value.number()) : hash_at(1, value) | 1, change.path.column});
    }
}

void FactReader::add_facts(const Change& change, Facts& facts) const {
    const Hash path = change.path.hash;
    if (change.kind == Change::Kind::gone) {
        facts.push_back({path, 0});
    } else if (change.kind == Change::Kind::made) {
        const auto counted = std::ranges::find(facts, path, &Fact::path);
        Hash& count = (counted != facts.end() ? *counted : facts.emplace_back(Fact{path, 0})).value;
        count = std::min(count + 1, most_made);
    } else if (!is_patrolling(change)) {
        add_data(change, path, change.value, change.before, facts);
    }
}

void FactReader::add_probed(Hash path, const Value& value, Facts& facts) const {
    if (const auto* map = value.as<Value::Map>()) {
        for (const auto& [name, child] : *map) {
            add_probed(hash_bytes(name, path), child, facts);
        }
    } else if (const auto* list = value.as<Value::List>()) {
        for (std::size_t index = 0; index < list->size(); ++index) {
            add_probed(hash_combine(path, index), (*list)[index], facts);
        }
    } else if (!value.is_null() && !rough_.contains(path)) {
        facts.push_back({path, value.is_number() ? hash_of_number(value.number()) : hash_bytes(to_text(value))});
    }
}

FactReader::Reading FactReader::read(const Game& game) const {
    Reading reading;
    const objects::Simulation* now = simulation_of(game);
    if (game.inspectable() == nullptr) {
        // Of a user's own C++ game nothing is known, so any probe may matter.
        add_probed(0, all_probes(game), reading.facts);
    } else if (now != nullptr && changes_ && &now->scripts() == &changes_->start().scripts()) {
        changes_->for_each(*now, [&](const Change& change) {
            if (change.path.name.empty() && rough_.contains(change.path.column)) {
                return; // there may be thousands of these
            }
            if (const Heed heed = heed_of(change, *now); heed == Heed::fully) {
                const std::size_t before = reading.facts.size();
                add_facts(change, reading.facts);
                if (reading.facts.size() > before && !is_restless(reading.facts.back()) && !is_timer(change.path)) {
                    reading.progress += progress_of(change);
                }
            } else if (change.kind == Change::Kind::gone) {
                reading.gone.push_back(change.path.hash);
            }
        });
        if (const objects::CellEdits& edits = now->state().map.edits; edits != changes_->start().state().map.edits) {
            reading.facts.push_back({hash_bytes("map", 5), tickyard::hash_of(edits)});
        }
        if (!now->state().menus.empty()) {
            add_probed(hash_bytes("menu", 5), *game.probe("menu"), reading.facts);
        }
    }
    std::ranges::sort(reading.facts);
    std::ranges::sort(reading.gone);
    for (const Fact& fact : reading.facts) {
        reading.deliberate +=
            is_restless(fact) || heeded_.contains(fact.path) ? 0 : hash_combine(fact.path, fact.value);
    }
    return reading;
}

void FactReader::learn(const Facts& facts) {
    for (const auto& [path, value, column] : facts) {
        if (column != 0 && values_[column].insert(hash_combine(path, value)).second &&
            values_[column].size() > column_share * rules_.most_values) {
            rough_.insert(column);
        }
        if (!rough_.contains(path) && values_[path].insert(value).second && values_[path].size() > rules_.most_values) {
            rough_.insert(path);
        }
    }
}

void FactReader::find_busy_columns(std::span<const Facts> ticks) {
    // A puzzle's board may change in many places at once, but not on tick after tick.
    std::map<Hash, std::set<std::size_t>> busy_ticks;
    std::set<Fact> seen;
    for (std::size_t tick = 0; tick < ticks.size(); ++tick) {
        for (const Fact& fact : ticks[tick]) {
            if (fact.column != 0 && seen.insert(fact).second && busy_ticks[fact.column].insert(tick).second &&
                busy_ticks[fact.column].size() > 2 * most_passing_values) {
                rough_.insert(fact.column);
            }
        }
    }
}

int FactReader::watch_idle(const Game& start) {
    constexpr int seconds = 5;
    const std::unique_ptr<Game> game = start.clone();
    std::map<Hash, std::set<Hash>> seen;
    std::vector<Facts> ticks;
    int tick = 0;
    try {
        for (; tick < seconds * start.rate() && (changes_ || start.inspectable() == nullptr); ++tick) {
            step_alone(*game, {});
            for (const Fact& fact : ticks.emplace_back(read(*game).facts)) {
                seen[fact.path].insert(fact.value);
            }
        }
    } catch (const Error&) {
        return tick; // the search will meet it too
    }
    find_busy_columns(ticks);
    for (const auto& [path, values] : seen) {
        std::ranges::for_each(values, [&](Hash value) { restless_.insert(hash_combine(path, value)); });
        restless_.insert(path);
        if (values.size() > most_passing_values) {
            rough_.insert(path);
        }
    }
    if (const objects::Simulation* now = simulation_of(*game); now != nullptr && changes_) {
        for (const objects::Id id : now->store().differences_from(changes_->start().store())) {
            if (const objects::Object* object = now->store().find(id)) {
                moving_.insert(ChangeFinder::path_of(*object));
            }
        }
    }
    return tick;
}

void FactReader::watch_stick(std::span<const Facts> ticks, std::size_t legs) {
    find_busy_columns(ticks);
    std::map<Hash, std::vector<Hash>> histories;
    for (std::size_t tick = 0; tick < ticks.size(); ++tick) {
        for (const auto& [path, value, column] : ticks[tick]) {
            histories.try_emplace(path, ticks.size(), ~Hash{0}).first->second[tick] = value;
        }
    }
    for (const auto& [path, values] : histories) {
        const auto after = [&](std::size_t leg) { return values[(leg + 1) * values.size() / legs - 1]; };
        bool alternates = legs > 2 && !rules_.is_fine;
        for (std::size_t leg = 2; leg < legs; ++leg) {
            alternates = alternates && after(leg) == after(leg - 2) && after(leg) != after(leg - 1);
        }
        if (alternates) {
            following_.insert(path);
        } else if (std::set(values.begin(), values.end()).size() > std::max(legs, most_passing_values) + 2) {
            rough_.insert(path);
        }
    }
}

std::vector<std::string> FactReader::words_for(const Game& game) const {
    constexpr std::size_t most_words = 6;
    std::vector<std::string> words;
    if (const objects::Simulation* now = changes_ ? simulation_of(game) : nullptr) {
        // A door that has gone says more than a coin, so it comes first.
        std::set<Hash> solids;
        const objects::Store& store = changes_->start().store();
        store.for_each([&](const objects::Object& object) {
            if (may_block(store, object)) {
                solids.insert(ChangeFinder::path_of(object));
            }
        });
        changes_->for_each(*now, [&](const Change& change) {
            Facts facts;
            if (heed_of(change, *now) == Heed::fully) {
                add_facts(change, facts);
            }
            const std::string path = change.path.text();
            const auto is_news = [&](const Fact& fact) { return !is_restless(fact); };
            if (std::ranges::any_of(facts, is_news) && !path.empty() && !path.starts_with('(') &&
                change.kind != Change::Kind::made && !change.value.text().starts_with('(')) {
                words.insert(solids.contains(change.path.hash) ? words.begin() : words.end(),
                             change.kind == Change::Kind::gone ? path + " gone"
                             : change.value.is_number()        ? path + " = " + short_number(change.value.number())
                                                               : path + " = " + source_of(change.value));
            }
        });
    }
    if (words.size() > most_words) {
        words[most_words - 1] = fmt::format("{} more changes", words.size() - most_words + 1);
        words.resize(most_words);
    }
    return words;
}

void FactReader::describe_gaps(const Game& game, Coverage& coverage) const {
    const objects::Simulation* now = changes_ ? simulation_of(game) : nullptr;
    if (now == nullptr || &now->scripts() != &changes_->start().scripts()) {
        return;
    }
    changes_->for_each(*now, [&](const Change& change) {
        const std::string path = change.path.text(false);
        const auto is_in = [&](const std::unordered_set<Hash>& paths) {
            return paths.contains(change.path.hash) || paths.contains(hash_combine(change.path.hash, 1));
        };
        const Heed heed = heed_of(change, *now);
        if (path.empty() || path.starts_with('(') || heed == Heed::never || is_patrolling(change)) {
            return;
        }
        if (heed == Heed::unneeded || is_in(following_)) {
            const std::string_view kind = change.object != nullptr ? change.object->prototype->template_name() : "";
            coverage.left_out.insert(change.kind == Change::Kind::gone
                                         ? fmt::format("which of '{}' are left", kind.empty() ? path : kind)
                                         : path);
        } else if (heed == Heed::later || is_in(rough_) || rough_.contains(change.path.column)) {
            coverage.rough.insert(path);
        }
    });
}

} // namespace tickyard::solve
