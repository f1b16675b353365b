// The kinds of value that properties and options take, and the ways in which a script may write each.
#pragma once

#include "objects/model/data.h"

#include <span>

namespace tickyard::objects {

/// No coordinate or size is larger, so that their squares are still floats.
inline constexpr double largest_number = 1e9;

enum class Type : std::uint8_t {
    /// Any plain data.
    any,
    flag,
    number,
    whole,
    text,
    /// Text, or anything that can be shown as text.
    words,
    vector,
    /// A vector, or one number for all three.
    size,
    colour,
    orientation,
    /// An id, a name or a handle.
    object,
    objects,
    /// An object or a point.
    target,
    capsule,
    /// A list of points. See hull_shape.h.
    hull,
    /// A vector, or a number for its z.
    spin,
    /// Bits, or a list of them.
    mask,
    table,
};

/// How a LuaLS annotation writes what may be given, and what is read back.
std::string_view written_type(Type type);
std::string_view read_type(Type type);

/// A named, typed value: a property of a component, an option or a parameter.
struct Field {
    std::string name;
    Type type = Type::any;
    /// With nil here it may be nil, unless it is `required`.
    Data fallback;
    std::string help;
    /// For a number, or each part of a vector.
    double low = -largest_number;
    double high = largest_number;
    bool required = false;
    /// For text: the words that it may be, and the endings of the file names that it may be, each with its dot.
    std::vector<std::string_view> choices;
    /// How the annotations name its type, if not by `type`.
    std::string type_name;

    Field one_of(std::vector<std::string_view> words) && {
        choices = std::move(words);
        return std::move(*this);
    }
    Field called(std::string annotation) && {
        type_name = std::move(annotation);
        return std::move(*this);
    }
};

inline Field required(std::string name, Type type, std::string help = {}, double low = -largest_number) {
    return {std::move(name), type, {}, std::move(help), low, largest_number, true};
}

/// The value in the one form that its type is kept in. Nil gives the fallback. Throws an Error that starts with
/// `owner` and the field's name.
Data conform(const Field& field, const Data& value, std::string_view owner);

/// The same, but nothing if it does not fit.
std::optional<Data> try_conform(const Field& field, const Data& value);

/// Whether each part of it is from the field's `low` to its `high`.
inline bool is_within_range(const Field& field, Vector vector) {
    const auto fits = [&](double part) { return part >= field.low && part <= field.high; };
    return fits(vector.x) && fits(vector.y) && fits(vector.z);
}

/// Whether it is a number, a flag or a vector that the field takes just as it is. Others may fit too, once converted.
inline bool fits_as_it_is(const Field& field, const Data& value) {
    if (const auto* vector = value.as<Vector>()) {
        return (field.type == Type::vector || field.type == Type::size || field.type == Type::colour) &&
               is_within_range(field, *vector);
    }
    if (value.is_number()) {
        return field.type == Type::any
                   ? !std::isnan(value.number())
                   : (field.type == Type::number || (field.type == Type::whole && value.as<double>() == nullptr)) &&
                         value.number() >= field.low && value.number() <= field.high;
    }
    return value.as<bool>() != nullptr && (field.type == Type::flag || field.type == Type::any);
}

/// A table of options with every field filled in. An unknown key is an error.
Data conform_options(std::span<const Field> fields, const Data& usual, const Data& options, std::string_view owner);

/// What `conform_options` starts from: a table of the fallbacks.
Data usual_options(std::span<const Field> fields);

/// From a vector, or from two or three numbers in a list or under `x`, `y` and `z`.
std::optional<Vector> vector_from(const Data& value);

/// From a name or `#rrggbb`. Every kind of file has the same names.
std::optional<Vec3> colour_named(std::string_view text);
std::string colour_suggestion(std::string_view text);

inline Field within(Field field, double low, double high) {
    field.low = low;
    field.high = high;
    return field;
}

} // namespace tickyard::objects
