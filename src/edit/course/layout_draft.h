#pragma once

#include "edit/course/layout_item.h"
#include "tickyard/core/hash.h"

#include <functional>
#include <map>
#include <set>

namespace tickyard::edit {

/// A layout's text, and what each line of it places. A change reads again only the lines that differ.
class LayoutDraft {
public:
    /// Lines count from 0.
    using Selection = std::set<std::size_t>;

    struct Line {
        std::string text;
        /// Nothing if it places nothing, or has a mistake.
        std::optional<LayoutItem> piece;
        Hash hash = 0;
    };

    /// What to put in place of some lines. With no text, a line goes.
    using Changes = std::map<std::size_t, std::vector<std::string>>;

    struct Hit {
        std::size_t line = 0;
        int copy = 0;
        Vec3 point;
    };

    LayoutDraft(const std::string& text, std::vector<course::Texture> textures);

    const std::string& text() const { return text_; }
    std::size_t size() const { return lines_.size(); }
    const Line& line(std::size_t index) const { return *lines_[index]; }
    const std::vector<course::Texture>& textures() const { return textures_; }

    void set_text(std::string text);

    /// Throws an Error, and changes nothing, if a new line is no good or the layout would be too large. The line after
    /// the last can be changed too.
    void change(const Changes& changes);

    /// The first piece along a ray, of those that are `wanted`.
    std::optional<Hit> cast(Vec3 origin, Vec3 direction,
                            const std::function<bool(std::size_t, const LayoutItem&)>& wanted) const;

    /// The same for solid shapes that are not among these.
    std::optional<Hit> cast_at_solids(Vec3 origin, Vec3 direction, const Selection& ignored = {}) const;

    /// The names that pieces with this keyword have.
    std::set<std::string> names(std::string_view keyword) const;

private:
    void check_limits() const;

    std::string text_;
    std::vector<course::Texture> textures_;
    std::vector<std::shared_ptr<const Line>> lines_;
    /// Where each starts in the text, and where the last ends.
    std::vector<std::size_t> starts_;
};

} // namespace tickyard::edit
