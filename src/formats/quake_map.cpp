#include "formats/quake_map.h"

#include "core/source_text.h"
#include "core/text.h"
#include "formats/quake_brush.h"

#include <fmt/core.h>

#include <set>

namespace tickyard::quake {
namespace {

constexpr std::size_t most_sides = 256;
constexpr std::size_t most_brushes = 100'000;
constexpr std::size_t most_entities = 20'000;
constexpr std::string_view spaces = " \t\r\n\v\f";

class MapReader {
public:
    MapReader(const std::string& name, std::string_view text, Diagnostics& diagnostics)
        : name_(name), text_(text), diagnostics_(diagnostics) {}

    std::vector<Entity> read() {
        std::vector<Entity> entities;
        while (peek() != '\0') {
            if (entities.size() == most_entities) {
                fail(fmt::format("a map may have {} entities", most_entities), "split the level");
            }
            entities.push_back(entity());
        }
        if (entities.empty()) {
            fail("the map is empty", "save it from TrenchBroom");
        }
        return entities;
    }

private:
    Place place() const {
        const std::size_t start = at_ > 0 ? text_.rfind('\n', at_ - 1) + 1 : 0;
        const std::string_view rest = text_.substr(start, 300);
        return {name_, line_, printable(excerpt_of(rest.substr(0, rest.find_first_of("\r\n"))))};
    }

    [[noreturn]] void fail(const std::string& message, std::string hint = "save the map again from TrenchBroom") const {
        throw Error(place(), message, std::move(hint));
    }

    /// The first character of what comes next, after any comments. It is 0 at the end.
    char peek() {
        while (at_ < text_.size()) {
            if (text_.substr(at_).starts_with("//") || text_[at_] == ';') {
                at_ = std::min(text_.find('\n', at_), text_.size());
            } else if (spaces.find(text_[at_]) != std::string_view::npos) {
                line_ += text_[at_++] == '\n' ? 1 : 0;
            } else {
                return text_[at_];
            }
        }
        return '\0';
    }

    bool accept(char sign) {
        const bool found = peek() == sign;
        at_ += found ? 1 : 0;
        return found;
    }

    void expect(char sign) {
        if (!accept(sign)) {
            fail(peek() == '\0' ? fmt::format("the map ends where a '{}' should be", sign)
                                : fmt::format("a '{}' should be here, and not '{}'", sign,
                                              printable(text_.substr(at_, word_end(spaces) - at_), 40)));
        }
    }

    std::size_t word_end(std::string_view ends) const { return std::min(text_.find_first_of(ends, at_), text_.size()); }

    std::string_view word(std::string_view ends = spaces) {
        peek();
        const std::size_t start = std::exchange(at_, word_end(ends));
        return text_.substr(start, at_ - start);
    }

    std::string quoted() {
        expect('"');
        std::string text;
        for (; at_ < text_.size() && text_[at_] != '"' && text_[at_] != '\n'; ++at_) {
            // A path may end in a backslash, which then escapes nothing.
            const bool escapes = text_.substr(at_).starts_with("\\\"") && at_ + 2 < text_.size() &&
                                 text_[at_ + 2] != '\n' && text_[at_ + 2] != '\r';
            text += text_[at_ += escapes ? 1 : 0];
        }
        if (at_ == text_.size() || text_[at_] != '"') {
            fail("a quote is never closed");
        }
        ++at_;
        return text;
    }

    double number() {
        const std::string_view written = word(" \t\r\n)]");
        const std::optional<double> value = parse_number(written);
        if (!value || std::abs(*value) > 1e9) {
            fail(written.empty()
                     ? "a number is missing"
                     : fmt::format("'{}' is {}", printable(written, 40), value ? "out of range" : "not a number"));
        }
        return *value;
    }

    Point point() { return {number(), number(), number()}; }

    Side side() {
        Side read;
        for (Point& each : read.points) {
            expect('(');
            each = point();
            expect(')');
        }
        read.texture = peek() == '"' ? quoted() : word();
        if (read.texture.size() > 200) {
            fail("a texture's name may be 200 bytes long");
        }
        const bool is_valve = peek() == '[';
        read.axes = is_valve ? std::optional(std::array<Point, 2>{}) : std::nullopt;
        for (std::size_t axis = 0; axis < 2; ++axis) {
            if (is_valve) {
                expect('[');
                (*read.axes)[axis] = point();
            }
            read.offset[axis] = number();
            if (is_valve) {
                expect(']');
            }
        }
        read.rotation = number();
        read.scale = {number(), number()};
        // Quake 2 and Hexen 2 add flags that mean nothing here.
        while (peek() == '-' || (peek() >= '0' && peek() <= '9')) {
            word();
        }
        return read;
    }

    void skip_patch() {
        warn_once("curved patches are left out", "build the curve from brushes, or export it as a mesh");
        word();
        while (peek() != '\0' && peek() != '}') {
            word();
        }
        expect('}');
        expect('}');
    }

    void add_brush(Entity& entity) {
        if (peek() == 'p') {
            skip_patch();
            return;
        }
        if (peek() == 'b') {
            fail("this map uses brush primitives, which Tickyard does not read",
                 "save it in the Standard or the Valve format");
        }
        const Place start = place();
        std::vector<Side> sides;
        while (!accept('}')) {
            if (sides.size() == most_sides) {
                fail(fmt::format("a brush may have {} sides", most_sides), "split it");
            }
            sides.push_back(side());
        }
        if (++brushes_ > most_brushes) {
            fail(fmt::format("a map may have {} brushes", most_brushes), "split the level");
        }
        if (std::optional<Brush> brush = brush_of(sides)) {
            entity.brushes.push_back(std::move(*brush));
        } else {
            diagnostics_.warning(start, "this brush's sides do not close round a solid, so it is left out",
                                 "delete it, or make it again");
        }
    }

    Entity entity() {
        expect('{');
        Entity read{place()};
        while (!accept('}')) {
            if (peek() == '"') {
                std::string key = quoted();
                read.properties[std::move(key)] = quoted();
            } else {
                expect(peek() == '\0' ? '}' : '{');
                add_brush(read);
            }
        }
        return read;
    }

    void warn_once(const std::string& message, std::string hint) {
        if (warned_.insert(message).second) {
            diagnostics_.warning(place(), message, std::move(hint));
        }
    }

    const std::string& name_;
    std::string_view text_;
    Diagnostics& diagnostics_;
    std::size_t at_ = 0;
    int line_ = 1;
    std::size_t brushes_ = 0;
    std::set<std::string> warned_;
};

/// A layer or a group is an entity with an id, and whatever is in it names that id. Each comes before what it holds.
void drop_omitted_layers(std::vector<Entity>& entities) {
    std::set<std::string, std::less<>> omitted;
    std::vector<Entity> kept;
    for (Entity& entity : entities) {
        const std::string_view owner = entity.text(entity.text("_tb_group").empty() ? "_tb_layer" : "_tb_group");
        const bool is_layer = entity.text("_tb_type") == "_tb_layer";
        if (entity.text("_tb_layer_omit_from_export") != "1" && (is_layer || !omitted.contains(owner))) {
            kept.push_back(std::move(entity));
        } else if (entity.text("classname") == "worldspawn" || !entity.text("_tb_id").empty()) {
            // The default layer is the worldspawn, whose id is empty.
            omitted.emplace(entity.text("_tb_id"));
        }
    }
    entities = std::move(kept);
}

} // namespace

std::string_view Entity::text(std::string_view key) const {
    const auto found = properties.find(key);
    return found != properties.end() ? found->second : std::string_view();
}

std::vector<float> Entity::numbers(std::string_view key) const {
    std::vector<float> all;
    for (const std::string_view word : words_of(text(key))) {
        const std::optional<double> number = parse_number(word);
        if (!number || std::abs(*number) > farthest_unit) {
            return {};
        }
        all.push_back(static_cast<float>(*number));
    }
    return all;
}

std::vector<Entity> read_map(const std::string& name, std::string_view bytes, Diagnostics& diagnostics) {
    const std::optional<std::string> text = to_utf8(bytes);
    if (!text) {
        throw Error({name}, "it is not a text file", "name the .map that TrenchBroom saves, and not a compiled .bsp");
    }
    std::vector<Entity> entities = MapReader(name, *text, diagnostics).read();
    drop_omitted_layers(entities);
    return entities;
}

} // namespace tickyard::quake
