#include "edit/course/layout_draft.h"

#include "course/layout/faces.h"
#include "edit/lines.h"

#include <fmt/format.h>

#include <unordered_map>

namespace tickyard::edit {

LayoutDraft::LayoutDraft(const std::string& text, std::vector<course::Texture> textures)
    : textures_(std::move(textures)) {
    set_text(text);
}

void LayoutDraft::set_text(std::string text) {
    text_ = std::move(text);
    const std::vector<std::string_view> lines = lines_of(text_);
    const std::vector<std::shared_ptr<const Line>> old = std::exchange(lines_, {});
    std::unordered_map<std::string_view, std::size_t> old_places;
    starts_.clear();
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
        if (next < old.size() && old[next]->text == line) {
            lines_.push_back(old[next++]);
            continue;
        }
        ++next;
        Line read{std::string(line), {}, hash_bytes(line)};
        try {
            read.piece = read_piece(read.text, textures_);
        } catch (const Error&) {
            read.piece.reset(); // loading reports it
        }
        lines_.push_back(std::make_shared<Line>(std::move(read)));
    }
    starts_.push_back(text_.size());
}

void LayoutDraft::change(const Changes& changes) {
    const std::string usual_end = line_end_of(text_);
    std::string text;
    std::size_t copied = 0;
    for (const auto& [index, lines] : changes) {
        for (const std::string& each : lines) {
            if (!read_piece(each, textures_)) {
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
        if (const std::optional<LayoutItem>& piece = each->piece; piece && piece->is_shape()) {
            shapes += static_cast<std::size_t>(piece->copies);
            triangles += static_cast<std::size_t>(piece->copies) * course::triangle_count(piece->shape);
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
        for (int copy = piece && wanted(index, *piece) ? piece->copies - 1 : -1; copy >= 0; --copy) {
            const Vec3 shift = piece->step * static_cast<float>(copy);
            // On a tie the later line wins, so that a copy can be dragged off its original.
            if (const float distance = first_face(piece->shape, {origin - shift, direction}).distance;
                distance <= nearest && distance < infinity) {
                nearest = distance;
                hit = {index, copy, origin + direction * distance};
            }
        }
    }
    return hit;
}

std::optional<LayoutDraft::Hit> LayoutDraft::cast_at_solids(Vec3 origin, Vec3 direction,
                                                            const Selection& ignored) const {
    return cast(origin, direction, [&](std::size_t index, const LayoutItem& piece) {
        return piece.is_shape() && piece.shape.solid && !ignored.contains(index);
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
