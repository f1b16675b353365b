#include "edit/course/operations.h"

#include "core/point.h"
#include "core/text.h"
#include "core/transformed.h"
#include "edit/course/arguments.h"
#include "edit/names.h"
#include "tickyard/core/maths.h"

#include <fmt/core.h>

namespace tickyard::edit {
namespace {

struct Starter {
    std::string_view keyword;
    bool named;
    std::string_view arguments;
};

constexpr std::array<Starter, 14> starters{{
    {"box", false, " size=2,2,1"},
    {"ramp", false, " width=2 height=1 length=4"},
    {"stairs", false, " width=2 steps=4 rise=0.25 run=0.5"},
    {"cylinder", false, " radius=1 height=2"},
    {"capsule", false, " radius=0.5 height=2"},
    {"sphere", false, " radius=1"},
    {"room", false, " size=6,6,3"},
    {"cut", false, " size=1.5,1.5,2.25"},
    {"lamp", false, ""},
    {"spawn", true, ""},
    {"goal", true, ""},
    {"forbid", true, " size=2,2,2"},
    {"target", true, ""},
    {"fighter", true, ""},
}};

void change_each(LayoutDraft& draft, const Selection& selection,
                 const std::function<void(std::string& line, const LayoutItem&)>& change) {
    LayoutDraft::Changes changes;
    for (const std::size_t index : selection) {
        std::string line = draft.line(index).text;
        change(line, *draft.line(index).piece);
        changes[index] = {std::move(line)};
    }
    draft.change(changes);
}

} // namespace

void reshape(LayoutDraft& draft, const Selection& selection,
             const std::function<course::Shape(course::Shape)>& change) {
    change_each(draft, selection,
                [&](std::string& line, const LayoutItem& piece) { line = reshaped(line, piece, change(piece.shape)); });
}

void shift(LayoutDraft& draft, const Selection& selection, Vec3 by) {
    reshape(draft, selection, [by](course::Shape shape) {
        shape.at += by;
        return shape;
    });
}

void turn(LayoutDraft& draft, const Selection& selection, Vec3 centre, float degrees) {
    reshape(draft, selection, [&](course::Shape shape) {
        shape.at = centre + turned(shape.at - centre, sin_cos(degrees));
        shape.yaw += degrees;
        return shape;
    });
}

void set_on_each(LayoutDraft& draft, const Selection& selection,
                 const std::vector<std::pair<std::string, std::string>>& arguments) {
    change_each(draft, selection, [&](std::string& line, const LayoutItem& piece) {
        for (const auto& [key, value] : arguments) {
            if (value.find('"') != std::string::npos) {
                throw Error("a value cannot hold a double quote");
            }
            if (key == "name" && piece.is_place()) {
                set_name(line, value);
            } else if (value.empty()) {
                remove_argument(line, key);
            } else {
                set_argument(line, key, value);
            }
        }
    });
}

bool is_climbable(const course::Shape& shape) {
    return (shape.flags & (course::climb_flag | course::player_climb_flag)) != 0 ||
           shape.material == course::fence_material;
}

void set_climbable(LayoutDraft& draft, const Selection& selection, bool climbable) {
    change_each(draft, selection, [&](std::string& line, const LayoutItem& piece) {
        if (is_climbable(piece.shape) == climbable) {
            return;
        }
        if (climbable) {
            set_argument(line, "climb", "yes");
            return;
        }
        remove_argument(line, "climb");
        if (piece.shape.material == course::fence_material) {
            remove_argument(line, "material");
        }
        const std::int64_t flags = parse_whole(argument_of(line, "flags").value_or("0")).value_or(0);
        if (const std::int64_t rest = flags & ~(course::climb_flag | course::player_climb_flag); rest != flags) {
            rest != 0 ? set_argument(line, "flags", fmt::format("{:#x}", rest)) : remove_argument(line, "flags");
        }
    });
}

void remove(LayoutDraft& draft, const Selection& selection) {
    LayoutDraft::Changes changes;
    for (const std::size_t index : selection) {
        changes[index] = {};
    }
    draft.change(changes);
}

Selection duplicate(LayoutDraft& draft, const Selection& selection, Vec3 offset) {
    const std::size_t last = *selection.rbegin();
    std::vector<std::string> lines{draft.line(last).text};
    Selection copies;
    std::map<std::string, std::set<std::string>> names;
    for (const std::size_t index : selection) {
        const LayoutItem& piece = *draft.line(index).piece;
        course::Shape moved = piece.shape;
        moved.at += offset;
        copies.insert(last + lines.size());
        std::string& copy = lines.emplace_back(reshaped(without_comment(draft.line(index).text), piece, moved));
        if (piece.is_place()) {
            std::set<std::string>& taken = names[piece.keyword];
            taken = taken.empty() ? draft.names(piece.keyword) : taken;
            set_name(copy, *taken.insert(free_name(piece.name, taken)).first);
        }
    }
    draft.change({{last, std::move(lines)}});
    return copies;
}

std::vector<std::string_view> palette() {
    return transformed(starters, &Starter::keyword);
}

std::size_t add(LayoutDraft& draft, std::string_view what, Vec3 at) {
    const std::string_view keyword = take_word(what);
    const auto found = std::ranges::find(starters, keyword, &Starter::keyword);
    const Starter starter = found != starters.end() ? *found : Starter{keyword, keyword == "object"};
    std::string stem(what.empty() ? keyword : what);
    std::ranges::replace_if(stem, [](char letter) { return letter == ' ' || letter == '.' || letter == ','; }, '_');
    // A lamp is of little use on the very floor.
    std::string line = fmt::format(
        "{}{} at={}{}", keyword,
        starter.named  ? " " + free_name(stem, draft.names(keyword))
        : what.empty() ? ""
                       : fmt::format(" {0}{1}{0}", what.find_first_of(" #=,") == what.npos ? "" : "\"", what),
        point_text(at + up * (keyword == "lamp" ? 2.0f : 0.0f)), starter.arguments);
    if (starter.named && !what.empty()) {
        set_argument(line, "template", what);
    }
    for (std::size_t index = draft.size(); index-- > 0;) {
        if (const std::optional<LayoutItem>& piece = draft.line(index).piece;
            piece && (starter.named ? piece->keyword == keyword : !piece->is_place())) {
            draft.change({{index, {draft.line(index).text, line}}});
            return index + 1;
        }
        // A part must be defined before it is placed.
        if (keyword == "place" && draft.line(index).in_part) {
            break;
        }
    }
    draft.change({{draft.size(), {line}}});
    return draft.size() - 1;
}

} // namespace tickyard::edit
