#include "edit/course/layout_draft.h"

#include "core/text.h"
#include "course/layout/cuts.h"
#include "course/layout/faces.h"
#include "edit/lines.h"

#include <fmt/format.h>

#include <unordered_map>

namespace tickyard::edit {

LayoutDraft::LayoutDraft(const std::string& text, std::shared_ptr<const course::Layout> layout)
    : layout_(std::move(layout)) {
    set_text(text);
}

void LayoutDraft::set_text(std::string text) {
    text_ = std::move(text);
    const std::vector<std::string_view> lines = lines_of(text_);
    const std::vector<std::shared_ptr<const Line>> old = std::exchange(lines_, {});
    std::unordered_map<std::string_view, std::size_t> old_places;
    starts_.clear();
    bool in_part = false;
    // After a line that has come or gone, the rest are found by their text, and then follow on from there.
    for (std::size_t next = 0; const std::string_view line : lines) {
        starts_.push_back(static_cast<std::size_t>(line.data() - text_.data()));
        if (next >= old.size() || old[next]->text != line) {
            for (std::size_t index = old_places.empty() && old.size() != lines.size() ? 0 : old.size();
                 index < old.size(); ++index) {
                old_places.emplace(old[index]->text, index);
            }
            const auto found = old_places.find(line);
            next = found != old_places.end() ? found->second : next;
        }
        std::string_view words = line.substr(0, line.find('#'));
        const std::string keyword = lower_case(take_word(words));
        in_part = keyword == "define" || (in_part && keyword != "end");
        if (next < old.size() && old[next]->text == line && old[next]->in_part == in_part) {
            lines_.push_back(old[next++]);
            continue;
        }
        ++next;
        Line read{std::string(line), {}, hash_bytes(line), in_part};
        try {
            read.piece = in_part ? std::nullopt : read_piece(read.text, *layout_);
        } catch (const Error&) {
            read.piece.reset(); // loading reports it
        }
        lines_.push_back(std::make_shared<Line>(std::move(read)));
    }
    starts_.push_back(text_.size());
    list_cuts();
}

void LayoutDraft::list_cuts() {
    cuts_.clear();
    for (std::size_t index = 0; index < size(); ++index) {
        const std::optional<LayoutItem>& piece = line(index).piece;
        for (int copy = 0; piece && piece->building.cut && copy < piece->copies; ++copy) {
            cuts_.push_back({index, placed(*piece->building.cut, piece->building.row.copy(copy)).box()});
        }
    }
}

bool LayoutDraft::may_reach(const Cut& cut, std::size_t index, int copy) const {
    const LayoutItem& piece = *line(index).piece;
    return cut.line > index &&
           length(cut.box.centre - piece.building.row.copy(copy).at) < piece.reach + length(cut.box.half);
}

Hash LayoutDraft::hash_of_cuts(std::size_t index) const {
    Hash sum = 0;
    for (const Cut& cut : cuts_) {
        sum += line(index).piece->copies > 1 ? (cut.line > index ? line(cut.line).hash : 0)
                                             : (may_reach(cut, index, 0) ? line(cut.line).hash : 0);
    }
    return sum;
}

std::vector<course::Shape> LayoutDraft::shapes_of(std::size_t index, int copy) const {
    const course::Building& building = line(index).piece->building;
    const course::Frame frame = building.row.copy(copy);
    std::vector<course::Shape> shapes;
    for (const course::Shape& own : building.content.shapes) {
        course::Shape shape = placed(own, frame);
        if (hidden.above) {
            Bounds roof = shape.box().bounds();
            if (roof.low.z >= *hidden.above) {
                continue;
            }
            roof = roof.grown(1);
            roof.low.z = *hidden.above;
            course::add_cut({&shape, roof.size().z > 1 ? 1U : 0U}, box_at({roof.centre()}, roof.size() / 2));
        }
        shapes.push_back(std::move(shape));
    }
    for (const Cut& cut : cuts_) {
        if (may_reach(cut, index, copy)) {
            add_cut(shapes, cut.box);
        }
    }
    return shapes;
}

void LayoutDraft::change(const Changes& changes) {
    const std::string usual_end = line_end_of(text_);
    std::string text;
    std::size_t copied = 0;
    for (const auto& [index, lines] : changes) {
        for (const std::string& each : lines) {
            if (!read_piece(each, *layout_)) {
                throw Error("that is not a line that places anything");
            }
        }
        const bool is_new = index == size();
        const std::size_t end = starts_[index] + (is_new ? 0 : line(index).text.size());
        const std::string own_end = is_new ? "" : text_.substr(end, starts_[index + 1] - end);
        const bool ends_open = !text_.empty() && !text_.ends_with('\n') && !text_.ends_with('\r');
        text.append(text_, copied, starts_[index] - copied);
        text += is_new && ends_open ? usual_end : "";
        text += fmt::format("{}", fmt::join(lines, own_end.empty() ? usual_end : own_end));
        text += lines.empty() ? "" : (is_new && !ends_open ? usual_end : own_end);
        copied = end + own_end.size();
    }
    std::string before = text_;
    set_text(text.append(text_, copied));
    try {
        check_limits();
    } catch (const Error&) {
        set_text(std::move(before));
        throw;
    }
}

void LayoutDraft::check_limits() const {
    std::size_t shapes = 0;
    std::size_t triangles = 0;
    std::map<std::string_view, std::set<std::string_view>> names;
    for (const std::shared_ptr<const Line>& each : lines_) {
        if (const std::optional<LayoutItem>& piece = each->piece; piece && !piece->is_place()) {
            for (const course::Shape& shape : piece->building.content.shapes) {
                shapes += static_cast<std::size_t>(piece->copies);
                triangles += static_cast<std::size_t>(piece->copies) * course::triangle_count(shape);
            }
        } else if (piece && !names[piece->keyword].insert(piece->name).second) {
            throw Error(fmt::format("two of the {}s would be called '{}'", piece->keyword, piece->name));
        }
    }
    if (shapes > course::most_shapes || triangles > course::most_triangles ||
        std::max(names["target"].size(), names["fighter"].size()) > course::most_dummies) {
        throw Error("a layout cannot hold so much");
    }
}

std::optional<LayoutDraft::Hit>
LayoutDraft::cast(Vec3 origin, Vec3 direction,
                  const std::function<bool(std::size_t, const LayoutItem&)>& wanted) const {
    std::optional<Hit> hit;
    float nearest = infinity;
    for (std::size_t index = 0; index < size(); ++index) {
        const std::optional<LayoutItem>& piece = line(index).piece;
        for (int copy = piece && !is_hidden(index) && wanted(index, *piece) ? piece->copies - 1 : -1; copy >= 0;
             --copy) {
            if (length(cross(piece->building.row.copy(copy).at - origin, direction)) > piece->reach + 0.01f) {
                continue;
            }
            const bool builds = !piece->building.content.shapes.empty();
            for (const course::Shape& shape : builds ? shapes_of(index, copy) : std::vector{piece->copy(copy)}) {
                // On a tie the later line wins, so that a copy can be dragged off its original.
                if (const float distance = first_face(shape, {origin, direction}).distance;
                    distance <= nearest && distance < infinity &&
                    (builds || shape.at.z < hidden.above.value_or(infinity))) {
                    nearest = distance;
                    hit = {index, copy, origin + direction * distance};
                }
            }
        }
    }
    return hit;
}

std::optional<LayoutDraft::Hit> LayoutDraft::cast_at_solids(Vec3 origin, Vec3 direction,
                                                            const Selection& ignored) const {
    return cast(origin, direction, [&](std::size_t index, const LayoutItem& piece) {
        return std::ranges::any_of(piece.building.content.shapes, &course::Shape::solid) && !ignored.contains(index);
    });
}

std::set<std::string> LayoutDraft::names(std::string_view keyword) const {
    std::set<std::string> found;
    for (const std::shared_ptr<const Line>& each : lines_) {
        if (each->piece && each->piece->keyword == keyword) {
            found.insert(each->piece->name);
        }
    }
    return found;
}

} // namespace tickyard::edit
