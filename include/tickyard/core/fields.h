// A struct lists its state once,
//
//     static void fields(auto& self, auto&& field) {
//         field("position", self.position);
//         field("health", self.health);
//     }
//
// and saving, loading and hashing follow from that. A field is a bool, a fixed-width integer, a float, a string, an
// enum that has `names_of`, such a struct, or a vector or optional of any of these. A type that cannot list its
// fields has `to_value()`, `read(value)` and `hash_into(hasher)` instead.
//
// Fields that a struct gains after its hashes have been stored in replays go in a second list, `added_fields`. They
// change the hash only while one of them is not at its default, so those replays stay true.
#pragma once

#include "tickyard/core/error.h"
#include "tickyard/core/hash.h"
#include "tickyard/core/value.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

namespace tickyard {

/// An enum is saved by name, so that its order may change. `names_of(E)` returns an array of them, in order.
template <class T>
concept NamedEnum = std::is_enum_v<T> && requires(T value) { names_of(value); };

template <NamedEnum T>
std::string_view name_of(T value) {
    return names_of(value)[static_cast<std::size_t>(value)];
}

template <NamedEnum T>
std::optional<T> enum_named(std::string_view name) {
    const auto names = names_of(T{});
    const auto found = std::ranges::find(names, name);
    return found == names.end() ? std::nullopt : std::optional(static_cast<T>(found - names.begin()));
}

namespace detail {

template <class T>
concept Vector = std::same_as<T, std::vector<typename T::value_type, typename T::allocator_type>>;

template <class T>
concept Optional = std::same_as<T, std::optional<typename T::value_type>>;

template <class T>
concept SavesItself = requires(const T& state) { state.to_value(); };

template <class T>
concept HasAddedFields = requires(const T& state) { T::added_fields(state, [](std::string_view, const auto&) {}); };

/// Both lists.
template <class T>
void for_each_field(T& state, auto&& field) {
    using Plain = std::remove_const_t<T>;
    Plain::fields(state, field);
    if constexpr (HasAddedFields<Plain>) {
        Plain::added_fields(state, field);
    }
}

template <class T>
const T& content_of(const Value& value) {
    const T* content = value.as<T>();
    if (content == nullptr) {
        throw Error(" holds the wrong kind of value");
    }
    return *content;
}

template <class T>
T number_of(const Value& value) {
    if constexpr (std::floating_point<T>) {
        if (!value.is_number() || !(std::abs(value.number()) <= std::numeric_limits<T>::max())) {
            throw Error(" is not a finite number");
        }
        return static_cast<T>(value.number());
    } else {
        const auto whole = content_of<std::int64_t>(value);
        if (static_cast<std::int64_t>(static_cast<T>(whole)) != whole) {
            throw Error(" is out of range");
        }
        return static_cast<T>(whole);
    }
}

template <class T>
void read(const Value& value, T& state);

/// Reads one level down, putting its name in front of any error's path.
template <class T>
void read_child(std::string_view name, const Value& value, T& state) {
    try {
        read(value, state);
    } catch (const Error& error) {
        throw Error("." + std::string(name) + error.what());
    }
}

template <class T>
void read(const Value& value, T& state) {
    if constexpr (std::same_as<T, Value>) {
        state = value;
    } else if constexpr (SavesItself<T>) {
        state.read(value);
    } else if constexpr (std::same_as<T, bool> || std::same_as<T, std::string>) {
        state = content_of<T>(value);
    } else if constexpr (std::is_arithmetic_v<T>) {
        state = number_of<T>(value);
    } else if constexpr (NamedEnum<T>) {
        const std::optional<T> named = enum_named<T>(content_of<std::string>(value));
        if (!named) {
            throw Error(" names something unknown");
        }
        state = *named;
    } else if constexpr (Optional<T>) {
        state.reset();
        if (!value.is_null()) {
            read(value, state.emplace());
        }
    } else if constexpr (Vector<T>) {
        // An empty map is two bytes of a file, and stands for a whole struct.
        constexpr std::size_t most_bytes = std::size_t{256} << 20;
        if (content_of<Value::List>(value).size() > most_bytes / sizeof(typename T::value_type)) {
            throw Error(" is too long a list");
        }
        state.clear();
        for (const Value& item : content_of<Value::List>(value)) {
            state.emplace_back();
            read_child(std::to_string(state.size()), item, state.back());
        }
    } else {
        content_of<Value::Map>(value);
        for_each_field(state, [&](std::string_view name, auto& field) {
            if (const Value* child = value.child(name)) {
                read_child(name, *child, field);
            }
        });
    }
}

} // namespace detail

template <class T>
Value to_value(const T& state) {
    if constexpr (std::is_arithmetic_v<T> || std::same_as<T, std::string> || std::same_as<T, Value>) {
        return Value(state);
    } else if constexpr (detail::SavesItself<T>) {
        return state.to_value();
    } else if constexpr (NamedEnum<T>) {
        return name_of(state);
    } else if constexpr (detail::Optional<T>) {
        return state ? to_value(*state) : Value();
    } else if constexpr (detail::Vector<T>) {
        Value::List list;
        for (const auto& item : state) {
            list.push_back(to_value(item));
        }
        return list;
    } else {
        Value::Map map;
        detail::for_each_field(
            state, [&](std::string_view name, const auto& field) { map.emplace_back(name, to_value(field)); });
        return map;
    }
}

/// A field that the value lacks keeps its default, and one that the struct lacks is ignored: that is how an older
/// save opens. Throws an Error naming the path of a field that does not fit.
template <class T>
void read_into(T& state, const Value& value) {
    try {
        detail::read(value, state);
    } catch (const Error& error) {
        throw Error(std::string("state") + error.what());
    }
}

template <class T>
T from_value(const Value& value) {
    T state{};
    read_into(state, value);
    return state;
}

template <class T>
void hash_into(Hasher& hasher, const T& state) {
    if constexpr (std::is_arithmetic_v<T> || std::same_as<T, std::string>) {
        hasher.add(state);
    } else if constexpr (detail::SavesItself<T>) {
        state.hash_into(hasher);
    } else if constexpr (NamedEnum<T>) {
        hasher.add(static_cast<std::uint32_t>(state));
    } else if constexpr (detail::Optional<T>) {
        hasher.add(state.has_value());
        if (state) {
            hash_into(hasher, *state);
        }
    } else if constexpr (detail::Vector<T>) {
        hasher.add(static_cast<std::uint32_t>(state.size()));
        for (const auto& item : state) {
            hash_into(hasher, item);
        }
    } else {
        T::fields(state, [&](std::string_view, const auto& field) { hash_into(hasher, field); });
        if constexpr (detail::HasAddedFields<T>) {
            const auto hash_of_added = [](const T& of) {
                Hasher added;
                T::added_fields(of, [&](std::string_view, const auto& field) { hash_into(added, field); });
                return added.result();
            };
            static const Hash at_defaults = hash_of_added(T{});
            if (const Hash added = hash_of_added(state); added != at_defaults) {
                hasher.add(added);
            }
        }
    }
}

template <class T>
Hash hash_of(const T& state) {
    Hasher hasher;
    hash_into(hasher, state);
    return hasher.result();
}

} // namespace tickyard
