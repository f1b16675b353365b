// Plain data: what passes between scripts and the engine, and what properties hold.
#pragma once

#include "tickyard/core/error.h"
#include "tickyard/core/hash.h"
#include "tickyard/core/value.h"
#include "tickyard/core/vector.h"

#include <array>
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

Rotation rotation_of_turned(Angles angles);
inline Rotation rotation_of(Angles angles) {
    return angles == Angles{} ? Rotation{} : rotation_of_turned(angles);
}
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

struct HullShape;
struct Table;

/// It never changes, and copies share their tables and long texts. Anything else is copied as 32 plain bytes.
class Data {
public:
    /// Tables inside tables.
    static constexpr int deepest = 60;

    Data() : plain_{} {}
    Data(bool truth) : plain_{.truth = truth}, kind_(Kind::truth) {}
    Data(std::integral auto whole) : plain_{.whole = static_cast<std::int64_t>(whole)}, kind_(Kind::whole) {}
    Data(double number) : plain_{.real = number}, kind_(Kind::real) {}
    Data(std::string_view text);
    Data(const std::string& text) : Data(std::string_view(text)) {}
    Data(const char* text) : Data(std::string_view(text)) {}
    Data(Vector vector) : plain_{.vector = vector}, kind_(Kind::vector) {}
    Data(Vec3 vector) : Data(widen(vector)) {}
    Data(Angles angles) : plain_{.angles = angles}, kind_(Kind::angles) {}
    Data(Handle handle) : plain_{.handle = handle}, kind_(Kind::handle) {}
    Data(Table table);
    Data(Binding binding) : shared_(std::make_shared<Binding>(std::move(binding))), kind_(Kind::binding) {}

    Data(const Data& other) : kind_(other.kind_) { construct_from(other); }
    Data(Data&& other) noexcept : kind_(other.kind_) { construct_from(std::move(other)); }
    ~Data() {
        if (is_shared()) {
            std::destroy_at(&shared_);
        }
    }

    Data& operator=(const Data& other) { // NOLINT(bugprone-unhandled-self-assignment)
        if (is_shared() || other.is_shared()) {
            return *this = Data(other);
        }
        plain_ = other.plain_;
        kind_ = other.kind_;
        return *this;
    }
    Data& operator=(Data&& other) noexcept {
        // The other may be a part of this.
        Data taken(std::move(other));
        std::destroy_at(this);
        std::construct_at(this, std::move(taken));
        return *this;
    }

    bool is_nil() const { return kind_ == Kind::nil; }
    bool is_number() const { return kind_ == Kind::whole || kind_ == Kind::real; }
    bool is_text() const { return kind_ == Kind::short_text || kind_ == Kind::long_text; }
    bool is_true() const { return !is_nil() && (kind_ != Kind::truth || plain_.truth); }
    /// Whether it has more to it than its own bytes.
    bool is_shared() const { return kind_ >= Kind::long_text; }

    /// The content, if it is a T. Otherwise null.
    template <class T>
    const T* as() const {
        if constexpr (std::same_as<T, bool>) {
            return kind_ == Kind::truth ? &plain_.truth : nullptr;
        } else if constexpr (std::same_as<T, std::int64_t>) {
            return kind_ == Kind::whole ? &plain_.whole : nullptr;
        } else if constexpr (std::same_as<T, double>) {
            return kind_ == Kind::real ? &plain_.real : nullptr;
        } else if constexpr (std::same_as<T, Vector>) {
            return kind_ == Kind::vector ? &plain_.vector : nullptr;
        } else if constexpr (std::same_as<T, Angles>) {
            return kind_ == Kind::angles ? &plain_.angles : nullptr;
        } else if constexpr (std::same_as<T, Handle>) {
            return kind_ == Kind::handle ? &plain_.handle : nullptr;
        } else {
            static_assert(std::same_as<T, Table> || std::same_as<T, Binding>);
            constexpr Kind kind = std::same_as<T, Table> ? Kind::table : Kind::binding;
            return kind_ == kind ? static_cast<const T*>(shared_.get()) : nullptr;
        }
    }

    /// The content, or a blank T if it is something else.
    template <class T>
    const T& get() const {
        const T* content = as<T>();
        return content != nullptr ? *content : blank<T>;
    }

    /// Either kind of number; 0 for anything else.
    double number() const { return kind_ == Kind::real ? plain_.real : static_cast<double>(get<std::int64_t>()); }
    float narrow() const { return static_cast<float>(number()); }

    /// Empty for anything else. It lasts as long as this does.
    std::string_view text() const {
        if (kind_ == Kind::long_text) {
            return *static_cast<const std::string*>(shared_.get());
        }
        return kind_ == Kind::short_text ? std::string_view(plain_.text.bytes.data(), plain_.text.size) : "";
    }
    /// A copy of it.
    std::string string() const { return std::string(text()); }

    /// A table's entry; nil if there is none, or this is no table.
    const Data& operator[](std::string_view key) const;

    /// Whether a script could not tell them apart: 1 is not 1.0.
    bool operator==(const Data& other) const {
        if (kind_ != other.kind_ || is_nil()) {
            return kind_ == other.kind_;
        }
        switch (kind_) {
        case Kind::truth:
            return plain_.truth == other.plain_.truth;
        case Kind::whole:
            return plain_.whole == other.plain_.whole;
        case Kind::vector:
            return plain_.vector == other.plain_.vector;
        default:
            return has_content_of(other);
        }
    }

private:
    template <class T>
    static inline const T blank{};

    /// Those from `long_text` on are in `shared_`.
    enum class Kind : std::uint8_t {
        nil,
        truth,
        whole,
        real,
        vector,
        angles,
        handle,
        short_text,
        long_text,
        table,
        binding,
    };

    struct ShortText {
        std::array<char, sizeof(Vector) - 1> bytes;
        std::uint8_t size;
    };

    union Plain {
        ShortText text;
        bool truth;
        std::int64_t whole;
        double real;
        Vector vector;
        Angles angles;
        Handle handle;
    };

    template <class Other>
    void construct_from(Other&& other) {
        if (is_shared()) {
            std::construct_at(&shared_, std::forward<Other>(other).shared_);
        } else {
            std::construct_at(&plain_, other.plain_);
        }
    }

    /// For the less common kinds. The other is of the same.
    bool has_content_of(const Data& other) const;

    union {
        Plain plain_;
        std::shared_ptr<const void> shared_;
    };
    Kind kind_ = Kind::nil;
};

using Entry = std::pair<Data, Data>;

/// Equal tables are laid out alike, whatever their history.
struct Table {
    /// The values of the keys 1, 2, 3 and on, up to the first that is missing.
    std::vector<Data> list;
    /// The others, in the order of `key_less`. No value is nil.
    std::vector<Entry> rest;
    /// Null unless it is the value of a collider's `hull`. It follows from the list.
    std::shared_ptr<const HullShape> hull;

    bool operator==(const Table& other) const { return list == other.list && rest == other.rest; }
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

/// One value's share of a hash that is a sum, and so can be kept up to date as values change. Each place that a value
/// can be in needs its own seed.
Hash hash_at(Hash seed, const Data& data);

/// What objects may hold in all. The same goes for timers, and for any one value such as `saved`.
inline constexpr std::size_t most_data_bytes = std::size_t{256} << 20;

/// What a value counts as in a table or a property. It is fixed, so that a limit is met on the same tick everywhere.
inline constexpr std::size_t bytes_a_value = 48;

/// About how much memory it takes, as if it shared none.
std::size_t shared_bytes_of(const Data& data);
inline std::size_t bytes_of(const Data& data) {
    return bytes_a_value + (data.is_shared() ? shared_bytes_of(data) : data.text().size());
}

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
