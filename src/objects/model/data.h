// Plain data: what passes between scripts and the engine, and what properties hold.
#pragma once

#include "tickyard/core/error.h"
#include "tickyard/core/hash.h"
#include "tickyard/core/value.h"
#include "tickyard/core/vector.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace tickyard::objects {

/// Objects count from 1. The level is 0, and players count down from -1.
using Id = std::int64_t;

/// As precise as Lua's numbers, so that what a script writes is what it reads back.
struct Vector {
    double x = 0;
    double y = 0;
    double z = 0;

    bool operator==(const Vector&) const = default;
    Vec3 narrow() const { return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)}; }
};

constexpr Vector operator+(Vector a, Vector b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
constexpr Vector operator-(Vector a, Vector b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
constexpr Vector operator*(Vector a, double s) {
    return {a.x * s, a.y * s, a.z * s};
}
constexpr double dot(Vector a, Vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
inline double length(Vector a) {
    return std::sqrt(dot(a, a));
}
/// Adding zero turns -0 into 0.
constexpr Vector widen(Vec3 a) {
    return {a.x + 0.0, a.y + 0.0, a.z + 0.0};
}

/// An orientation, in degrees. A thing that faces +y rolls to its right, then pitches up, then yaws to its left.
struct Angles {
    double yaw = 0;
    double pitch = 0;
    double roll = 0;

    bool operator==(const Angles&) const = default;
};

Rotation rotation_of(Angles angles);
Angles angles_of(Rotation rotation);

/// Stands for the value of another property.
struct Binding {
    /// Its object, by id or by name. With neither, the same one.
    Id id = 0;
    std::string name;
    std::string component;
    std::string property;

    bool operator==(const Binding&) const = default;
};

struct Class;

/// What `Object()` and `Player()` return. A property holds its id instead.
struct Handle {
    const Class* type = nullptr;
    Id id = 0;

    bool operator==(const Handle&) const = default;
};

struct Table;

/// It never changes, and copies share their tables.
class Data {
public:
    /// Tables inside tables.
    static constexpr int deepest = 60;

    Data() = default;
    Data(bool truth) : data_(truth) {}
    Data(std::integral auto whole) : data_(static_cast<std::int64_t>(whole)) {}
    Data(double number) : data_(number) {}
    Data(std::string_view text) : data_(std::string(text)) {}
    Data(const std::string& text) : Data(std::string_view(text)) {}
    Data(const char* text) : Data(std::string_view(text)) {}
    Data(Vector vector) : data_(vector) {}
    Data(Vec3 vector) : data_(widen(vector)) {}
    Data(Angles angles) : data_(angles) {}
    Data(Handle handle) : data_(handle) {}
    Data(Table table);
    Data(Binding binding) : data_(std::make_shared<Binding>(std::move(binding))) {}

    bool is_nil() const { return data_.index() == 0; }
    bool is_number() const { return as<std::int64_t>() != nullptr || as<double>() != nullptr; }
    bool is_text() const { return as<std::string>() != nullptr; }
    bool is_true() const { return !is_nil() && (as<bool>() == nullptr || *as<bool>()); }

    /// The content, if it is a T. Otherwise null.
    template <class T>
    const T* as() const {
        if constexpr (std::same_as<T, Table> || std::same_as<T, Binding>) {
            const auto* shared = std::get_if<std::shared_ptr<const T>>(&data_);
            return shared != nullptr ? shared->get() : nullptr;
        } else {
            return std::get_if<T>(&data_);
        }
    }

    /// The content, or a blank T if it is something else.
    template <class T>
    const T& get() const {
        static const T blank{};
        const T* content = as<T>();
        return content != nullptr ? *content : blank;
    }

    /// Either kind of number; 0 for anything else.
    double number() const { return as<double>() != nullptr ? get<double>() : static_cast<double>(get<std::int64_t>()); }
    float narrow() const { return static_cast<float>(number()); }

    /// Empty for anything else. It lasts as long as this does.
    std::string_view text() const { return is_text() ? *as<std::string>() : std::string_view(); }
    /// A copy of it.
    std::string string() const { return std::string(text()); }

    /// A table's entry; nil if there is none, or this is no table.
    const Data& operator[](std::string_view key) const;

    /// Whether a script could not tell them apart: 1 is not 1.0.
    bool operator==(const Data& other) const;

private:
    std::variant<std::monostate, bool, std::int64_t, double, std::string, Vector, Angles, Handle,
                 std::shared_ptr<const Table>, std::shared_ptr<const Binding>>
        data_;
};

using Entry = std::pair<Data, Data>;

/// Equal tables are laid out alike, whatever their history.
struct Table {
    /// The values of the keys 1, 2, 3 and on, up to the first that is missing.
    std::vector<Data> list;
    /// The others, in the order of `key_less`. No value is nil.
    std::vector<Entry> rest;

    bool operator==(const Table&) const = default;
};

/// Numbers, then text by its bytes, then false and true.
bool key_less(const Data& a, const Data& b);

/// Sorts the entries and leaves out the nil ones. No key may be a place in a list.
Data record(std::vector<Entry> entries);

/// "a number", "text", "a table".
std::string_view kind_of(const Data& data);

/// Whether Lua can write it after a dot.
bool is_identifier(std::string_view text);

/// As Lua source that gives the same data.
std::string source_of(const Data& data);

/// As a label would show it.
std::string text_of(const Data& data);

void hash_data(Hasher& hasher, const Data& data);

/// What objects may hold in all. The same goes for timers, and for any one value such as `saved`.
inline constexpr std::size_t most_data_bytes = std::size_t{256} << 20;

/// What a value counts as in a table or a property. It is fixed, so that a limit is met on the same tick everywhere.
inline constexpr std::size_t bytes_a_value = 48;

/// About how much memory it takes, as if it shared none.
std::size_t bytes_of(const Data& data);

/// The same, less the tables that it shares with an earlier value of it.
std::size_t unshared_bytes(const Data& data, const Data& earlier);

/// For more than `most_data_bytes`.
Error too_much_data(std::string_view holder);

/// The decimal that was typed, not the float nearest to it.
inline double as_typed(float number) {
    return Value::rounded(number).number();
}

/// Players count from 0, and their ids down from -1.
constexpr Id id_of_player(std::size_t player) {
    return -1 - static_cast<Id>(player);
}

constexpr std::size_t player_of_id(Id id) {
    return static_cast<std::size_t>(-1 - id);
}

} // namespace tickyard::objects
