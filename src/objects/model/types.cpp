#include "objects/model/types.h"

#include "core/suggest.h"
#include "core/text.h"
#include "objects/model/hull_shape.h"
#include "tickyard/core/error.h"

#include <fmt/core.h>

namespace tickyard::objects {
namespace {

struct TypeWords {
    std::string_view written;
    std::string_view read;
    std::string_view wanted;
};

constexpr std::array<TypeWords, 18> type_words{{
    {"any", "any", "plain data"},
    {"boolean", "boolean", "true or false"},
    {"number", "number", "a number"},
    {"integer", "integer", "a whole number"},
    {"string", "string", "text"},
    {"string|number", "string", "text"},
    {"VectorLike", "Vector", "a vector such as { 1, 2, 3 } or { 1, 2 }"},
    {"VectorLike|number", "Vector", "a number, or a vector such as { 1, 2, 3 }"},
    {"Colour", "Vector", R"(a colour such as { 1, 0.5, 0 }, "#ff8000" or "orange")"},
    {"OrientationLike", "Orientation", "{ yaw =, pitch =, roll = } in degrees, or a quaternion { x, y, z, w }"},
    {"Ref", "integer", "an object, its id or its name"},
    {"Ref|Ref[]", "integer[]", "a list of objects, ids or names"},
    {"Ref|VectorLike", "integer|Vector", "an object or a point"},
    {"Capsule", "Capsule", "{ radius, half_height }"},
    {"VectorLike[]", "Vector[]",
     "a list of 3 to 256 points that enclose something, such as { { 0, 0 }, { 8, 0 }, { 0, 8 } }"},
    {"VectorLike|number", "Vector", "a number, or a vector such as { 0, 0, 90 }"},
    {"integer|integer[]", "integer", "a whole number whose bits are layers, or a list of them"},
    {"table", "table", "a table"},
}};

struct NamedColour {
    std::string_view name;
    Vector colour;
};

constexpr std::array<NamedColour, 13> colours{{{"white", {1, 1, 1}},
                                               {"grey", {0.55, 0.57, 0.6}},
                                               {"black", {0.04, 0.04, 0.06}},
                                               {"red", {0.93, 0.26, 0.24}},
                                               {"orange", {1, 0.56, 0.16}},
                                               {"gold", {1, 0.78, 0.18}},
                                               {"yellow", {1, 0.92, 0.3}},
                                               {"green", {0.3, 0.8, 0.36}},
                                               {"cyan", {0.25, 0.85, 0.92}},
                                               {"blue", {0.2, 0.5, 1}},
                                               {"purple", {0.62, 0.38, 0.92}},
                                               {"pink", {1, 0.52, 0.72}},
                                               {"brown", {0.55, 0.36, 0.2}}}};

/// A list of from `least` to N numbers, or some of the named ones and nothing else. What is left out is 0.
template <std::size_t N>
std::optional<std::array<double, N>> numbers_from(const Data& value, const std::array<std::string_view, N>& names,
                                                  std::size_t least) {
    const auto* table = value.as<Table>();
    if (table == nullptr || table->list.size() > N ||
        (table->rest.empty() ? table->list.size() < least : !table->list.empty())) {
        return std::nullopt;
    }
    std::array<double, N> numbers{};
    std::size_t found = 0;
    for (std::size_t i = 0; i < N; ++i) {
        const Data& part = i < table->list.size() ? table->list[i] : value[names[i]];
        numbers[i] = part.number();
        found += part.is_number() ? 1 : 0;
    }
    return found == table->list.size() + table->rest.size() ? std::optional(numbers) : std::nullopt;
}

std::optional<Vector> colour_from(const Data& value) {
    if (const auto parts = numbers_from<3>(value, {"r", "g", "b"}, 3); parts || value.as<Vector>() != nullptr) {
        return parts ? Vector{(*parts)[0], (*parts)[1], (*parts)[2]} : value.get<Vector>();
    }
    const std::string text = lower_case(value.text());
    if (const auto named = std::ranges::find(colours, text == "gray" ? "grey" : text, &NamedColour::name);
        named != colours.end()) {
        return named->colour;
    }
    const auto bits = text.starts_with('#') && (text.size() == 4 || text.size() == 7)
                          ? parse_whole("0x" + text.substr(1))
                          : std::nullopt;
    if (!bits) {
        return std::nullopt;
    }
    const int width = text.size() == 4 ? 4 : 8;
    const auto part = [&](int place) {
        return static_cast<double>(*bits >> place * width & ((1 << width) - 1)) / ((1 << width) - 1);
    };
    return Vector{part(2), part(1), part(0)};
}

std::optional<Angles> angles_from(const Data& value) {
    if (const auto parts = numbers_from<3>(value, {"yaw", "pitch", "roll"}, 0);
        parts && value.get<Table>().list.empty()) {
        return Angles{(*parts)[0], (*parts)[1], (*parts)[2]};
    }
    if (const auto parts = numbers_from<4>(value, {"x", "y", "z", "w"}, 4);
        parts && (value.get<Table>().rest.empty() || value["w"].is_number())) {
        const auto [x, y, z, w] = *parts;
        const double size = std::sqrt(x * x + y * y + z * z + w * w);
        if (size > 0 && std::isfinite(size)) {
            return angles_of({(Vector{x, y, z} * (1 / size)).narrow(), static_cast<float>(w / size)});
        }
    }
    return value.as<Angles>() != nullptr ? std::optional(value.get<Angles>()) : std::nullopt;
}

std::optional<std::int64_t> whole_from(const Data& value) {
    if (const auto* number = value.as<double>();
        number != nullptr && std::abs(*number) < 9e15 && std::floor(*number) == *number) {
        return static_cast<std::int64_t>(*number);
    }
    return value.as<std::int64_t>() != nullptr ? std::optional(value.get<std::int64_t>()) : std::nullopt;
}

std::optional<Data> object_from(const Data& value) {
    if (const auto* handle = value.as<Handle>()) {
        return handle->id;
    }
    return value.is_text() ? std::optional(value) : whole_from(value);
}

/// A list of what `read` takes, where one thing alone counts as a list.
std::optional<Table> list_from(const Data& value, auto read) {
    Table list;
    for (const Data& item : value.as<Table>() != nullptr ? std::span(value.get<Table>().list) : std::span(&value, 1)) {
        const auto each = read(item);
        if (!each) {
            return std::nullopt;
        }
        list.list.emplace_back(*each);
    }
    return value.get<Table>().rest.empty() ? std::optional(list) : std::nullopt;
}

std::optional<Data> mask_from(const Data& value) {
    const std::optional<Table> layers = list_from(value, whole_from);
    std::int64_t bits = 0;
    for (const Data& layer : layers ? std::span(layers->list) : std::span<const Data>()) {
        bits |= layer.get<std::int64_t>();
    }
    return layers ? std::optional<Data>(bits & 0xffffffff) : std::nullopt;
}

std::optional<Data> capsule_from(const Data& value) {
    auto parts = numbers_from<2>(value, {"radius", "half_height"}, 2);
    if (const auto* pair = value.as<Vector>()) {
        parts = {pair->x, pair->y};
    }
    if (!parts || !((*parts)[0] > 0 && (*parts)[1] >= 0 && (*parts)[0] + (*parts)[1] <= largest_number)) {
        return std::nullopt;
    }
    return record({{"radius", (*parts)[0]}, {"half_height", (*parts)[1]}});
}

/// Whatever its range.
std::optional<Data> typed(Type type, const Data& value) {
    const auto only_if = [&](bool fits) { return fits ? std::optional(value) : std::nullopt; };
    switch (type) {
    case Type::flag:
        return only_if(value.as<bool>() != nullptr);
    case Type::number:
        return only_if(value.is_number());
    case Type::whole:
        return whole_from(value);
    case Type::text:
        return only_if(value.is_text());
    case Type::words:
        return text_of(value);
    case Type::size:
        return value.is_number() ? Vector{1, 1, 1} * value.number() : vector_from(value);
    case Type::vector:
        return vector_from(value);
    case Type::colour:
        return colour_from(value);
    case Type::orientation:
        return angles_from(value);
    case Type::object:
        return object_from(value);
    case Type::objects:
        return list_from(value, object_from);
    case Type::target:
        return vector_from(value) ? vector_from(value) : object_from(value);
    case Type::capsule:
        return capsule_from(value);
    case Type::hull:
        return hull_from(value);
    case Type::spin:
        return value.is_number() ? Vector{0, 0, value.number()} : vector_from(value);
    case Type::mask:
        return mask_from(value);
    case Type::table:
        return only_if(value.as<Table>() != nullptr);
    case Type::any:
        break;
    }
    return value;
}

bool in_range(const Field& field, const Data& value) {
    const auto within = [&](double number) { return number >= field.low && number <= field.high; };
    if (field.type == Type::any || field.type == Type::object || field.type == Type::mask) {
        return true;
    }
    if (!field.choices.empty()) {
        const std::string_view text = value.text();
        return std::ranges::any_of(field.choices, [&](std::string_view choice) {
            return choice.starts_with('.') ? text.ends_with(choice) || lower_case(text).ends_with(choice)
                                           : text == choice;
        });
    }
    if (const auto* vector = value.as<Vector>()) {
        return is_within_range(field, *vector);
    }
    if (const auto* angles = value.as<Angles>()) {
        return within(angles->yaw) && within(angles->pitch) && within(angles->roll);
    }
    return !value.is_number() || within(value.number());
}

} // namespace

std::string_view written_type(Type type) {
    return type_words[static_cast<std::size_t>(type)].written;
}

std::string_view read_type(Type type) {
    return type_words[static_cast<std::size_t>(type)].read;
}

std::optional<Vector> vector_from(const Data& value) {
    if (const auto* vector = value.as<Vector>()) {
        return *vector;
    }
    const auto parts = numbers_from<3>(value, {"x", "y", "z"}, 2);
    return parts ? std::optional(Vector{(*parts)[0], (*parts)[1], (*parts)[2]}) : std::nullopt;
}

std::optional<Vec3> colour_named(std::string_view text) {
    const std::optional<Vector> colour = colour_from(Data(text));
    return colour ? std::optional(colour->narrow()) : std::nullopt;
}

std::string colour_suggestion(std::string_view text) {
    return suggest(text, colours);
}

std::optional<Data> try_conform(const Field& field, const Data& value) {
    if (value.is_nil()) {
        return field.required ? std::nullopt : std::optional(field.fallback);
    }
    if (fits_as_it_is(field, value)) {
        return value;
    }
    if (value.text() == "center" && std::ranges::count(field.choices, "centre") > 0) {
        return Data("centre");
    }
    std::optional<Data> result = typed(field.type, value);
    return result && in_range(field, *result) ? std::move(result) : std::nullopt;
}

Data conform(const Field& field, const Data& value, std::string_view owner) {
    if (std::optional<Data> result = try_conform(field, value)) {
        return std::move(*result);
    }
    const std::string name = fmt::format("{}{}", owner, field.name);
    const std::string_view wanted = type_words[static_cast<std::size_t>(field.type)].wanted;
    const std::string given = source_of(value).substr(0, 80);
    if (value.is_nil()) {
        throw Error(fmt::format("{} is missing", name), fmt::format("give {}", wanted));
    }
    if (!field.choices.empty()) {
        std::vector<std::string_view> words;
        std::string files;
        for (const std::string_view choice : field.choices) {
            if (choice.starts_with('.')) {
                files += fmt::format("{} {}", files.empty() ? "a file's name that ends in" : " or", choice);
            } else {
                words.push_back(choice);
            }
        }
        throw Error(fmt::format("{} cannot be {}", name, given),
                    words.empty() ? "give " + files
                                  : suggestion(text_of(value), words) + (files.empty() ? "" : ", or " + files));
    }
    if (typed(field.type, value)) {
        const char* advice =
            field.type == Type::colour ? "a part of 1 is full, so divide by 255, or write \"#ff8000\"" : "";
        throw Error(fmt::format("{} must be from {} to {}, not {}", name, short_number(field.low),
                                short_number(field.high), given),
                    given.find("0/0") != std::string::npos ? "something was divided by zero" : advice);
    }
    std::string hint;
    if (field.type == Type::colour) {
        hint = value.is_text() ? suggest(value.text(), colours)
                               : "it has three parts, from 0 to 1; see-through things have an opacity";
    }
    throw Error(fmt::format("{} takes {}, not {}", name, wanted, given), hint);
}

Data usual_options(std::span<const Field> fields) {
    std::vector<Entry> entries;
    entries.reserve(fields.size());
    for (const Field& field : fields) {
        entries.emplace_back(field.name, field.fallback);
    }
    return record(std::move(entries));
}

Data conform_options(std::span<const Field> fields, const Data& usual, const Data& options, std::string_view owner) {
    if ((!options.is_nil() && options.as<Table>() == nullptr) || !options.get<Table>().list.empty()) {
        throw Error(fmt::format("{} takes a table of named options", owner), suggest("", fields));
    }
    const auto fitted = [&](const Field& field, const Data& given) {
        std::optional<Data> value = try_conform(field, given);
        return value ? std::move(*value) : conform(field, given, fmt::format("{}: ", owner));
    };
    Table all;
    if (!options.get<Table>().rest.empty()) {
        all.rest.reserve(fields.size());
        all.rest = usual.get<Table>().rest;
    }
    for (const auto& [key, value] : options.get<Table>().rest) {
        const std::string_view name = key.text() == "color" && options["colour"].is_nil() ? "colour" : key.text();
        const auto field = std::ranges::find(fields, name, &Field::name);
        if (field == fields.end()) {
            throw Error(fmt::format("{} has no option '{}'", owner, text_of(key)), suggest(text_of(key), fields));
        }
        const auto place =
            std::ranges::lower_bound(all.rest, name, {}, [](const Entry& each) { return each.first.text(); });
        (field->fallback.is_nil() ? all.rest.emplace(place, name, Data()) : place)->second = fitted(*field, value);
    }
    for (const Field& field : fields) {
        if (field.required) {
            fitted(field, options[field.name]);
        }
    }
    return all.rest.empty() ? usual : std::move(all);
}

} // namespace tickyard::objects
