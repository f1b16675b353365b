#include "objects/model/data.h"

#include "core/text.h"
#include "tickyard/core/maths.h"
#include "tickyard/core/random.h"

#include <fmt/format.h>

namespace tickyard::objects {
namespace {

std::string quoted_text(std::string_view text) {
    std::string source = "\"";
    for (const char letter : text) {
        if (letter == '"' || letter == '\\') {
            source += {'\\', letter};
        } else if (static_cast<unsigned char>(letter) < ' ') {
            source += letter == '\n' ? "\\n" : fmt::format("\\{:03}", static_cast<int>(letter));
        } else {
            source += letter;
        }
    }
    return source + '"';
}

std::string number_source(double number) {
    if (!std::isfinite(number)) {
        return std::isnan(number) ? "0/0" : (number > 0 ? "math.huge" : "-math.huge");
    }
    return fmt::format("{:.7g}", number + 0.0);
}

std::string table_source(const Table& table) {
    std::vector<std::string> items;
    items.reserve(table.list.size() + table.rest.size());
    for (const Data& item : table.list) {
        items.push_back(source_of(item));
    }
    for (const auto& [key, value] : table.rest) {
        const std::string_view name = key.text();
        items.push_back((is_identifier(name) ? std::string(name) : "[" + source_of(key) + "]") + " = " +
                        source_of(value));
    }
    return items.empty() ? "{}" : fmt::format("{{ {} }}", fmt::join(items, ", "));
}

} // namespace

bool is_identifier(std::string_view text) {
    return !text.empty() && (text.front() < '0' || text.front() > '9') &&
           text.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") ==
               std::string::npos;
}

Rotation rotation_of_turned(Angles angles) {
    const auto turn = [](Vec3 axis, double degrees) {
        return degrees == 0 ? Rotation{} : rotation_about(axis, static_cast<float>(std::fmod(degrees, 720)));
    };
    return turn(up, angles.yaw) * turn({1, 0, 0}, angles.pitch) * turn({0, 1, 0}, angles.roll);
}

Angles angles_of(Rotation rotation) {
    const Vec3 right = rotation * Vec3{1, 0, 0};
    const Vec3 ahead = rotation * Vec3{0, 1, 0};
    const float flat = length(level(ahead));
    const double pitch = atan2_degrees(ahead.z, flat) + 0.0;
    // Facing straight up or down, a roll is the same as a yaw.
    if (flat < 1e-4f) {
        return {atan2_degrees(right.y, right.x) + 0.0, pitch, 0};
    }
    return {heading_of(ahead) + 0.0, pitch, atan2_degrees(-right.z, (rotation * up).z) + 0.0};
}

Data::Data(std::string_view text) {
    if (ShortText kept{}; text.size() <= kept.bytes.size()) {
        kept.size = static_cast<std::uint8_t>(text.copy(kept.bytes.data(), text.size()));
        std::construct_at(&plain_, Plain{.text = kept});
        kind_ = Kind::short_text;
    } else {
        std::construct_at(&shared_, std::make_shared<std::string>(text));
        kind_ = Kind::long_text;
    }
}

Data::Data(Table table) : shared_(std::make_shared<Table>(std::move(table))), kind_(Kind::table) {}

const Data& Data::operator[](std::string_view key) const {
    static const Data nil;
    for (const auto& [name, value] : get<Table>().rest) {
        if (name.is_text() && name.text() == key) {
            return value;
        }
    }
    return nil;
}

bool Data::has_content_of(const Data& other) const {
    switch (kind_) {
    case Kind::real:
        return plain_.real == other.plain_.real;
    case Kind::angles:
        return plain_.angles == other.plain_.angles;
    case Kind::handle:
        return plain_.handle == other.plain_.handle;
    case Kind::table:
        return shared_ == other.shared_ || get<Table>() == other.get<Table>();
    case Kind::binding:
        return get<Binding>() == other.get<Binding>();
    default:
        return text() == other.text();
    }
}

bool key_less(const Data& a, const Data& b) {
    const auto rank = [](const Data& key) { return key.is_number() ? 0 : (key.as<bool>() == nullptr ? 1 : 2); };
    if (rank(a) != rank(b)) {
        return rank(a) < rank(b);
    }
    if (a.is_number()) {
        // Whole numbers too large for a double still have an order.
        return std::pair(a.number(), a.get<std::int64_t>()) < std::pair(b.number(), b.get<std::int64_t>());
    }
    return rank(a) == 1 ? a.text() < b.text() : !a.is_true() && b.is_true();
}

Data record(std::vector<Entry> entries) {
    std::erase_if(entries, [](const Entry& entry) { return entry.second.is_nil(); });
    std::ranges::sort(entries, key_less, &Entry::first);
    return Table{{}, std::move(entries)};
}

std::string_view kind_of(const Data& data) {
    if (data.is_nil() || data.is_number()) {
        return data.is_nil() ? "nil" : "a number";
    }
    if (data.as<bool>() != nullptr) {
        return data.is_true() ? "true" : "false";
    }
    if (data.as<Vector>() != nullptr || data.as<Angles>() != nullptr) {
        return data.as<Vector>() != nullptr ? "a vector" : "an orientation";
    }
    if (data.as<Handle>() != nullptr || data.as<Binding>() != nullptr) {
        return data.as<Handle>() != nullptr ? "a handle" : "a binding";
    }
    return data.as<Table>() != nullptr ? "a table" : "text";
}

std::string source_of(const Data& data) {
    if (const auto* whole = data.as<std::int64_t>()) {
        return std::to_string(*whole);
    }
    if (const auto* number = data.as<double>()) {
        return number_source(*number);
    }
    if (data.is_text()) {
        return quoted_text(data.text());
    }
    if (const auto* vector = data.as<Vector>()) {
        return fmt::format("Vector({}, {}, {})", number_source(vector->x), number_source(vector->y),
                           number_source(vector->z));
    }
    if (const auto* angles = data.as<Angles>()) {
        return fmt::format("Orientation {{ yaw = {}, pitch = {}, roll = {} }}", number_source(angles->yaw),
                           number_source(angles->pitch), number_source(angles->roll));
    }
    if (const auto* binding = data.as<Binding>()) {
        const std::string object = binding->id != 0 ? std::to_string(binding->id) : quoted_text(binding->name);
        return fmt::format("Bind({}\"{}.{}\")", object == "\"\"" ? "" : object + ", ", binding->component,
                           binding->property);
    }
    if (const auto* handle = data.as<Handle>()) {
        return std::to_string(handle->id);
    }
    return data.as<Table>() != nullptr ? table_source(data.get<Table>()) : std::string(kind_of(data));
}

std::string text_of(const Data& data) {
    if (const auto* number = data.as<double>(); number != nullptr && std::isfinite(*number)) {
        return short_number(*number);
    }
    return data.is_nil() || data.is_text() ? data.string() : source_of(data);
}

std::size_t shared_bytes_of(const Data& data) {
    std::size_t bytes = data.text().size();
    if (const auto* table = data.as<Table>()) {
        for (const Data& item : table->list) {
            bytes += bytes_of(item);
        }
        for (const auto& [key, value] : table->rest) {
            bytes += bytes_of(key) + bytes_of(value);
        }
    } else if (const auto* binding = data.as<Binding>()) {
        bytes += binding->name.size() + binding->component.size() + binding->property.size();
    }
    return bytes;
}

std::size_t unshared_bytes(const Data& data, const Data& earlier) {
    static const Data nil;
    const Table* table = data.as<Table>();
    const Table* before = earlier.as<Table>();
    if (table == nullptr || before == nullptr) {
        return bytes_of(data);
    }
    std::size_t bytes = bytes_a_value;
    for (std::size_t place = 0; table != before && place < table->list.size(); ++place) {
        bytes += unshared_bytes(table->list[place], place < before->list.size() ? before->list[place] : nil);
    }
    for (std::size_t place = 0; table != before && place < table->rest.size(); ++place) {
        const auto& [key, value] = table->rest[place];
        bytes += bytes_of(key) + unshared_bytes(value, place < before->rest.size() ? before->rest[place].second : nil);
    }
    return bytes;
}

Error too_much_data(std::string_view holder) {
    return Error(fmt::format("{} would hold more than {} MB of data", holder, most_data_bytes >> 20),
                 "look for a table or some text that grows without end, or that is copied to many places");
}

void hash_data(Hasher& hasher, const Data& data) {
    const auto add = [&](char tag, const auto&... parts) {
        hasher.add(tag);
        (hasher.add(parts), ...);
    };
    if (const auto* number = data.as<double>()) {
        add('n', *number);
    } else if (const auto* vector = data.as<Vector>()) {
        add('v', vector->x, vector->y, vector->z);
    } else if (const auto* whole = data.as<std::int64_t>()) {
        add('w', *whole);
    } else if (data.is_text()) {
        add('s', data.text());
    } else if (const auto* angles = data.as<Angles>()) {
        add('a', angles->yaw, angles->pitch, angles->roll);
    } else if (const auto* binding = data.as<Binding>()) {
        add('b', binding->id, binding->name, binding->component, binding->property);
    } else if (const auto* table = data.as<Table>()) {
        add('t', static_cast<std::uint32_t>(table->list.size()), static_cast<std::uint32_t>(table->rest.size()));
        for (const Data& item : table->list) {
            hash_data(hasher, item);
        }
        for (const auto& [key, value] : table->rest) {
            hash_data(hasher, key);
            hash_data(hasher, value);
        }
    } else {
        add(data.is_nil() ? '-' : (data.is_true() ? '1' : '0'));
    }
}

Hash hash_at(Hash seed, const Data& data) {
    const auto mixed = [](std::uint64_t bits) { return Random{bits}.next(); };
    const auto part = [&](std::uint64_t place, auto number) {
        return mixed(std::bit_cast<std::uint64_t>(number) + place * 0x2545f4914f6cdd1d);
    };
    // What a tick writes for thousands of objects takes a few multiplications.
    if (const auto* vector = data.as<Vector>()) {
        return mixed(seed ^ (part(1, vector->x) + part(2, vector->y) + part(3, vector->z)));
    }
    if (data.is_number()) {
        return mixed(seed ^
                     (data.as<double>() != nullptr ? part(4, data.number()) : part(5, data.get<std::int64_t>())));
    }
    Hasher hasher;
    hash_data(hasher, data);
    return mixed(seed ^ hasher.result());
}

} // namespace tickyard::objects
