#include "formats/tiled_values.h"

#include "core/binary.h"
#include "core/text.h"
#include "core/transformed.h"
#include "formats/editor_file.h"

#include <fmt/core.h>

#include <charconv>

namespace tickyard::tilemap {
namespace {

constexpr std::size_t most_properties = 1000;
constexpr std::size_t most_points = 1000;

Value read_property(const Element& property, int depth) {
    constexpr int deepest = 20;
    const std::string_view type = property.text("type");
    const std::string_view text = property.has("value") ? property.text("value") : property.content();
    if (depth > deepest) {
        property.fail("these properties are nested too deeply");
    }
    if (type == "list") {
        return transformed(property.children("item"),
                           [&](const Element& item) { return read_property(item, depth + 1); });
    }
    if (type == "class") {
        std::map<std::string, Value> members;
        for (const Element& member : property.child("properties").children("property")) {
            members[member.word("name")] = read_property(member, depth + 1);
        }
        return Value::Map(members.begin(), members.end());
    }
    if (type == "int" || type == "float") {
        const std::optional<double> number = text.empty() ? 0 : parse_number(trimmed(text));
        if (!number || (type == "int" && std::abs(*number) > 9e15)) {
            property.fail(fmt::format("the property '{}' should be a number, not '{}'", property.word("name"),
                                      printable(text, 40)));
        }
        return type == "int" ? Value(static_cast<std::int64_t>(*number)) : Value(*number);
    }
    if (type == "color") {
        return property.colour("value") ? Value(fmt::format("#{}", text.substr(text.size() - 6))) : Value();
    }
    if (type == "object") {
        return text.empty() || text == "0" ? Value() : Value(text);
    }
    if (type == "file") {
        return property.path("value");
    }
    return type == "bool" ? Value(property.flag("value")) : Value(text);
}

/// A box whose corners are quarters of an ellipse.
Outline rounded_box(Vec2 size, Vec2 radii) {
    constexpr int steps = 4;
    Outline outline;
    for (int quarter = 0; quarter < 4; ++quarter) {
        const Vec2 centre{quarter % 3 == 0 ? size.x - radii.x : radii.x, quarter < 2 ? size.y - radii.y : radii.y};
        for (int step = 0; step <= steps; ++step) {
            const Vec2 way = rotated({1, 0}, 90.0f / steps * static_cast<float>(quarter * steps + step));
            outline.points.push_back(centre + Vec2{way.x * radii.x, way.y * radii.y});
        }
    }
    return outline;
}

std::optional<std::string> from_base64(std::string_view text) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string bytes;
    std::uint32_t bits = 0;
    int count = 0;
    for (const char letter : text) {
        if (const std::size_t digit = digits.find(letter); digit != std::string_view::npos) {
            bits = bits << 6 | static_cast<std::uint32_t>(digit);
            count += 6;
            if (count >= 8) {
                count -= 8;
                bytes += static_cast<char>(bits >> count);
            }
        } else if (std::string_view("= \t\r\n").find(letter) == std::string_view::npos) {
            return std::nullopt;
        }
    }
    return bytes;
}

std::vector<int> gids_from_base64(const Element& data, const Element& holder, std::size_t count) {
    std::optional<std::string> bytes = from_base64(holder.content());
    const std::string method = data.word("compression");
    if (!method.empty() && method != "zlib" && method != "gzip" && method != "zstd") {
        data.fail(fmt::format("there is no compression '{}'", method), "Tiled has zlib, gzip and zstd");
    }
    if (bytes && !method.empty()) {
        bytes = decompress(
            *bytes, method == "zlib" ? Compression::zlib : (method == "gzip" ? Compression::gzip : Compression::zstd),
            4 * count);
    }
    if (!bytes) {
        holder.fail(fmt::format("the layer's {} data is damaged, or is not of {} cells",
                                method.empty() ? "base64" : method, count));
    }
    std::vector<int> gids;
    for (std::string_view rest = *bytes; rest.size() >= 4;) {
        gids.push_back(take_number<std::int32_t>(rest));
    }
    return gids;
}

std::vector<int> gids_from_csv(const Element& holder) {
    constexpr std::string_view separators = ", \t\r\n";
    const std::string_view text = holder.content();
    std::vector<int> gids;
    for (std::size_t at = 0; (at = text.find_first_not_of(separators, at)) != std::string_view::npos;) {
        const std::string_view word = text.substr(at, text.find_first_of(separators, at) - at);
        std::uint32_t gid = 0;
        const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), gid);
        if (error != std::errc() || end != word.data() + word.size()) {
            holder.fail(fmt::format("cell {} of the layer should be a tile's number, not '{}'", gids.size() + 1,
                                    printable(word, 40)));
        }
        gids.push_back(static_cast<int>(gid));
        at += word.size();
    }
    return gids;
}

} // namespace

void read_properties(const Element& owner, std::vector<Field>& fields) {
    for (const Element& property : owner.child("properties").children("property")) {
        const std::vector<Element> items = property.children("item");
        const bool refers = (items.empty() ? property : items.front()).text("type") == "object";
        Field field{property.word("name"), refers ? Field::Kind::reference : Field::Kind::plain,
                    read_property(property, 0)};
        std::erase_if(fields, [&](const Field& earlier) { return earlier.name == field.name; });
        fields.push_back(std::move(field));
        if (fields.size() > most_properties) {
            owner.fail(fmt::format("this has more than {} properties", most_properties), "remove some");
        }
    }
}

bool says_solid(const std::vector<Field>& fields) {
    return std::ranges::any_of(fields, [](const Field& field) {
        return field.value == Value(true) &&
               (lower_case(field.name) == "solid" || lower_case(field.name) == "collides");
    });
}

Outline read_outline(const Element& object, Vec2 size) {
    const Element line = object.child("polygon") ? object.child("polygon") : object.child("polyline");
    if (!line) {
        if (object.child("point") || size.x <= 0 || size.y <= 0) {
            return {};
        }
        const Vec2 radii = object.child("ellipse") ? size * 0.5f : Vec2{0.5f, 0.5f} * std::min(size.x, size.y);
        return object.child("ellipse") || object.child("capsule") ? rounded_box(size, radii) : rectangle({}, size);
    }
    Outline outline{.closed = line.tag() == "polygon"};
    for (const std::string_view point : words_of(line.text("points"))) {
        const std::vector<std::string_view> parts = split(point, ',');
        const std::optional<double> x = parse_number(parts.front());
        const std::optional<double> y = parse_number(parts.back());
        if (parts.size() != 2 || !x || !y || std::max(std::abs(*x), std::abs(*y)) > 1e7) {
            line.fail(fmt::format("a point should be two numbers, not '{}'", printable(point, 40)));
        }
        outline.points.push_back({static_cast<float>(*x), static_cast<float>(*y)});
    }
    if (outline.points.size() > most_points) {
        line.fail(fmt::format("this {} has more than {} points", line.tag(), most_points), "split it");
    }
    return outline;
}

std::uint32_t read_gid(const Element& element) {
    const std::optional<std::int64_t> gid = element.has("gid") ? parse_whole(element.text("gid")) : 0;
    if (!gid || *gid < 0 || *gid > 0xffffffff) {
        element.fail(fmt::format("the gid should be a tile's number, not '{}'", printable(element.text("gid"), 40)));
    }
    return static_cast<std::uint32_t>(*gid);
}

std::vector<int> read_gids(const Element& data, const Element& holder, std::size_t count) {
    std::vector<int> gids;
    if (const std::string encoding = data.word("encoding"); encoding == "base64") {
        gids = gids_from_base64(data, holder, count);
    } else if (encoding == "csv") {
        gids = gids_from_csv(holder);
    } else if (encoding.empty()) {
        gids =
            transformed(holder.children("tile"), [](const Element& tile) { return static_cast<int>(read_gid(tile)); });
    } else {
        data.fail(fmt::format("there is no encoding '{}'", encoding), "Tiled has csv and base64");
    }
    if (gids.size() != count) {
        holder.fail(fmt::format("the layer should have {} cells here, but has {}", count, gids.size()));
    }
    return gids;
}

} // namespace tickyard::tilemap
