#pragma once

#include "tickyard/core/fields.h"
#include "tickyard/sim/game.h"

namespace tickyard {

/// What is at a dotted path of a saved state, with each float as the shortest decimal that means it.
std::optional<Value> probe_in(const Value& state, std::string_view path);

/// The names that the enum at a dotted path of a state can have. Empty if no enum is there.
template <class T>
std::vector<std::string> choices_in(const T& state, std::string_view path) {
    const auto [first, rest] = split_path(path);
    std::vector<std::string> names;
    if constexpr (NamedEnum<T>) {
        std::ranges::for_each(names_of(state), [&](std::string_view name) { names.emplace_back(name); });
    } else if constexpr (detail::Optional<T>) {
        names = choices_in(state.value_or(typename T::value_type{}), path);
        names.insert(names.end(), names.empty() ? 0 : 1, "null");
    } else if constexpr (detail::Vector<T>) {
        names = choices_in(typename T::value_type{}, rest);
    } else if constexpr (std::is_class_v<T> && !detail::SavesItself<T> && !std::same_as<T, std::string> &&
                         !std::same_as<T, Value>) {
        detail::for_each_field(state, [&, wanted = first, below = rest](std::string_view name, const auto& field) {
            if (name == wanted) {
                names = choices_in(field, below);
            }
        });
    }
    return names;
}

/// A game whose whole state is one struct that lists its `fields`. They are also its probes. `Self` derives from this,
/// and adds `step` and `view`.
template <class Self, class State>
class PlainGame : public Game {
public:
    State state;

    int rate() const override { return 60; }
    Value save() const override { return to_value(state); }
    void load(const Value& saved) override { state = from_value<State>(saved); }
    Hash hash() const override { return hash_of(state); }
    std::unique_ptr<Game> clone() const override { return std::make_unique<Self>(static_cast<const Self&>(*this)); }

    std::optional<Value> probe(std::string_view path) const override { return probe_in(save(), path); }
    std::vector<std::string> probe_choices(std::string_view path) const override { return choices_in(state, path); }

private:
    friend Self;
    PlainGame() = default;
};

} // namespace tickyard
