#include "solve/facts.h"

#include "core/json.h"

#include <cmath>

namespace tickyard::solve {
namespace {

using objects::Data;
using objects::Slot;

constexpr std::size_t longest_text = 40;
constexpr std::size_t largest_table = 256;

/// A fact that takes more values than this in play, or while nothing is pressed, is a counter.
constexpr std::size_t most_values = 16;
constexpr std::size_t most_idle_values = 3;

std::optional<std::string_view> text_in(const Value& value) {
    return value.as<std::string>() != nullptr ? std::optional<std::string_view>(*value.as<std::string>())
                                              : std::nullopt;
}

std::optional<std::string_view> text_in(const Data& data) {
    return data.is_text() ? std::optional(data.text()) : std::nullopt;
}

std::optional<Hash> value_of(const auto& holder) {
    if (const auto* truth = holder.template as<bool>()) {
        return *truth ? 2 : 1;
    }
    if (const auto* whole = holder.template as<std::int64_t>()) {
        return hash_combine(3, static_cast<Hash>(*whole));
    }
    // Such as a place on a grid that is kept as 3.0.
    if (const auto* real = holder.template as<double>();
        real != nullptr && std::abs(*real) < 1e15 && std::floor(*real) == *real) {
        return hash_combine(3, static_cast<Hash>(static_cast<std::int64_t>(*real)));
    }
    const std::optional<std::string_view> text = text_in(holder);
    return text && text->size() <= longest_text ? std::optional(hash_bytes(*text)) : std::nullopt;
}

void add_data(Facts& facts, Hash path, const Data& data) {
    const auto* table = data.as<objects::Table>();
    if (table == nullptr) {
        if (const std::optional<Hash> value = value_of(data)) {
            facts.push_back({path, *value});
        }
        return;
    }
    for (std::size_t index = 0; index < std::min(table->list.size(), largest_table); ++index) {
        add_data(facts, hash_combine(path, index), table->list[index]);
    }
    for (const auto& [key, value] : std::span(table->rest).first(std::min(table->rest.size(), largest_table))) {
        add_data(facts, hash_combine(path, value_of(key).value_or(0)), value);
    }
}

} // namespace

Facts facts_of(const objects::Simulation& simulation) {
    Facts facts;
    add_facts(facts, 0, simulation.played_variables());
    simulation.store().for_each([&](const objects::Object& object) {
        if (object.name().empty()) {
            return;
        }
        const Hash path = presence_of(object.name());
        facts.push_back({path, 1});
        object.for_each_override([&](objects::Key key, const objects::Data& value) {
            if (!key.name.empty()) {
                add_data(facts, hash_bytes(key.name, path), value);
            } else if (key.slot == Slot::solid || key.slot == Slot::collider_enabled || key.slot >= Slot::count) {
                add_data(facts, hash_combine(path, static_cast<Hash>(key.slot)), value);
            }
        });
    });
    return facts;
}

void add_facts(Facts& facts, Hash path, const Value& value) {
    if (const auto* map = value.as<Value::Map>(); map != nullptr && map->size() <= largest_table) {
        for (const auto& [name, child] : *map) {
            add_facts(facts, hash_bytes(name, path), child);
        }
    } else if (const auto* list = value.as<Value::List>(); list != nullptr && list->size() <= largest_table) {
        for (std::size_t index = 0; index < list->size(); ++index) {
            add_facts(facts, hash_combine(path, index), (*list)[index]);
        }
    } else if (const std::optional<Hash> hash = value_of(value)) {
        facts.push_back({path, *hash});
    }
}

CounterFilter::CounterFilter(Facts start) : start_(std::move(start)) {
    std::ranges::sort(start_);
}

Facts CounterFilter::changes(Facts facts) const {
    std::ranges::sort(facts);
    Facts changed;
    std::ranges::set_difference(facts, start_, std::back_inserter(changed));
    for (const Fact& was : start_) {
        if (!std::ranges::binary_search(facts, was.path, {}, &Fact::path)) {
            changed.push_back({was.path, 0});
        }
    }
    std::erase_if(changed, [&](const Fact& fact) { return counters_.contains(fact.path); });
    std::ranges::sort(changed);
    return changed;
}

void CounterFilter::learn(const Facts& changes) {
    for (const auto& [path, value] : changes) {
        std::set<Hash>& seen = values_[path];
        if (seen.insert(value).second && seen.size() > most_values) {
            counters_.insert(path);
        }
    }
}

int CounterFilter::calibrate(const Game& start, const std::function<Facts(const Game&)>& read) {
    constexpr int seconds = 5;
    const std::unique_ptr<Game> game = start.clone();
    int tick = 0;
    try {
        for (; tick < seconds * start.rate(); ++tick) {
            step_alone(*game, {});
            learn(changes(read(*game)));
        }
    } catch (const Error&) {
        return tick; // the search will meet it too
    }
    for (const auto& [path, seen] : values_) {
        if (seen.size() > most_idle_values) {
            counters_.insert(path);
        }
    }
    return tick;
}

Hash hash_of(const Facts& facts) {
    Hash hash = 0;
    for (const auto& [path, value] : facts) {
        hash = hash_combine(hash_combine(hash, path), value);
    }
    return hash;
}

std::vector<std::string> words_for(const Facts& changes, const objects::Simulation& start,
                                   const objects::Simulation& now) {
    constexpr std::size_t most_words = 5;
    std::vector<std::string> words;
    const auto add_changed = [&](const Value::Map& variables, Hash path, std::string_view prefix) {
        for (const auto& [name, value] : variables) {
            if (!name.starts_with('(') &&
                std::ranges::binary_search(changes, hash_bytes(name, path), {}, &Fact::path)) {
                words.push_back(std::string(prefix) + name + " = " + to_json(value));
            }
        }
    };
    const Value variables = now.played_variables();
    if (const Value* state = variables.child("state"); state != nullptr && state->as<Value::Map>() != nullptr) {
        add_changed(*state->as<Value::Map>(), hash_bytes("state"), "state.");
    }
    add_changed(*variables.as<Value::Map>(), 0, "");
    start.store().for_each([&](const objects::Object& object) {
        if (std::ranges::binary_search(changes, Fact{presence_of(object.name()), 0})) {
            words.push_back(std::string(object.name()) + " gone");
        }
    });
    words.resize(std::min(words.size(), most_words));
    return words;
}

} // namespace tickyard::solve
