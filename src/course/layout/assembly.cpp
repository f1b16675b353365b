#include "course/layout/assembly.h"

#include "course/layout/cuts.h"
#include "course/layout/faces.h"

#include <fmt/core.h>

#include <set>

namespace tickyard::course {
namespace {

constexpr std::uint64_t most_places = 20'000;
/// Of one shape by one cut: how many may be tried, and how many may meet.
constexpr std::uint64_t most_cut_tests = 200'000'000;
constexpr std::uint64_t most_cuts = 200'000;

template <class Item>
void append(std::vector<Item>& items, std::vector<Item>& more) {
    std::ranges::move(more, std::back_inserter(items));
}

template <class Named>
void append_renamed(std::vector<Named>& named, std::vector<Named>& more) {
    std::set<std::string> taken;
    for (const Named& each : named) {
        taken.insert(each.name);
    }
    std::map<std::string, int> counts;
    for (Named& each : more) {
        for (const std::string stem = each.name; !taken.insert(each.name).second;) {
            each.name = fmt::format("{}_{}", stem, ++counts[stem] + 1);
        }
    }
    append(named, more);
}

std::uint64_t count_cuts(std::span<const Shape> shapes) {
    std::uint64_t count = 0;
    for (const Shape& shape : shapes) {
        count += shape.cuts.size() > most_cuts_of_a_shape ? most_cuts + 1 : shape.cuts.size();
    }
    return count;
}

} // namespace

bool Assembly::has_room_for(const Building& building, Statement& statement) {
    const Prefab& content = building.content;
    const auto count = static_cast<std::uint64_t>(building.row.count);
    for (const Shape& shape : content.shapes) {
        triangles_ += count * triangle_count(shape);
    }
    shapes_ += count * content.shapes.size();
    lamps_ += count * content.lamps.size();
    places_ += count * (content.spawns.size() + content.goals.size() + content.objects.size());
    cuts_ += count * count_cuts(content.shapes);
    cut_tests_ += building.cut ? count * shapes_ : 0;
    const auto refuse = [&](const std::string& limit, const char* hint) {
        statement.error(fmt::format("a layout may have {}, and this line goes past that", limit), hint);
        full_ = true;
    };
    if (shapes_ > most_shapes || triangles_ > most_triangles) {
        refuse(fmt::format("{} shapes and {} triangles", most_shapes, most_triangles),
               "lower repeat= or segments=, or split the level");
    } else if (lamps_ > most_lamps || places_ > most_places) {
        refuse(fmt::format("{} lamps, and {} places from parts and maps", most_lamps, most_places), "split the level");
    } else if (cut_tests_ > most_cut_tests || cuts_ > most_cuts) {
        refuse(fmt::format("{} cuts in one shape and {} in all", most_cuts_of_a_shape, most_cuts),
               "make the cuts in a part, where they meet only its own shapes");
    }
    return !full_;
}

void Assembly::add(const Building& building, Statement& statement) {
    if (full_ || statement.failed() || !has_room_for(building, statement)) {
        return;
    }
    std::vector<Shape>& shapes = target().shapes;
    for (int copy = 0; copy < building.row.count; ++copy) {
        const Frame frame = building.row.copy(copy);
        if (building.cut) {
            const std::uint64_t before = count_cuts(shapes);
            add_cut(shapes, placed(*building.cut, frame).box());
            cuts_ += count_cuts(shapes) - before;
            if (!has_room_for({}, statement)) {
                return;
            }
        }
        Prefab made = placed(building.content, frame);
        Prefab& named = part_ ? *part_ : unnamed_;
        append(shapes, made.shapes);
        append(target().lamps, made.lamps);
        append(named.spawns, made.spawns);
        append(named.goals, made.goals);
        append(named.objects, made.objects);
    }
}

Prefab Assembly::close_part() {
    Prefab part = std::move(*part_);
    part_.reset();
    for (Shape& shape : part.shapes) {
        shape.in_part = true;
    }
    return part;
}

void Assembly::finish() {
    append_renamed(level_.spawns, unnamed_.spawns);
    append_renamed(level_.goals, unnamed_.goals);
    append_renamed(level_.objects, unnamed_.objects);
}

} // namespace tickyard::course
