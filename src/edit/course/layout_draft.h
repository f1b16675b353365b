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
        /// Nothing if it places nothing, or has a mistake, or is in a part.
        std::optional<LayoutItem> piece;
        Hash hash = 0;
        bool in_part = false;
    };

    /// What the user has put out of sight. None of it can be picked.
    struct Hidden {
        /// By their hashes, since their numbers change.
        std::set<Hash> lines;
        /// All that is above this height.
        std::optional<float> above;

        bool operator==(const Hidden&) const = default;
    };

    /// What to put in place of some lines. With no text, a line goes.
    using Changes = std::map<std::size_t, std::vector<std::string>>;

    struct Hit {
        std::size_t line = 0;
        int copy = 0;
        Vec3 point;
    };

    /// `layout` has the textures, the parts and the files that its lines may name.
    LayoutDraft(const std::string& text, std::shared_ptr<const course::Layout> layout);

    Hidden hidden;

    const std::string& text() const { return text_; }
    std::size_t size() const { return lines_.size(); }
    const Line& line(std::size_t index) const { return *lines_[index]; }
    const std::vector<course::Texture>& textures() const { return layout_->textures; }

    bool is_hidden(std::size_t index) const { return hidden.lines.contains(line(index).hash); }

    /// Of the later lines whose cuts may reach a line's shapes.
    Hash hash_of_cuts(std::size_t index) const;

    /// What one copy of a line builds, with the cuts of later lines made in it, and without what is hidden above.
    std::vector<course::Shape> shapes_of(std::size_t index, int copy) const;

    void set_text(std::string text);

    /// Throws an Error, and changes nothing, if a new line is no good or the layout would be too large. The line after
    /// the last can be changed too.
    void change(const Changes& changes);

    /// The first piece along a ray, of those that are `wanted`. A cut is hit where it is open.
    std::optional<Hit> cast(Vec3 origin, Vec3 direction,
                            const std::function<bool(std::size_t, const LayoutItem&)>& wanted) const;

    /// The same for solid shapes that are not among these.
    std::optional<Hit> cast_at_solids(Vec3 origin, Vec3 direction, const Selection& ignored = {}) const;

    /// The names that pieces with this keyword have.
    std::set<std::string> names(std::string_view keyword) const;

private:
    struct Cut {
        std::size_t line;
        Convex box;
    };

    void check_limits() const;
    void list_cuts();
    bool may_reach(const Cut& cut, std::size_t index, int copy) const;

    std::string text_;
    std::shared_ptr<const course::Layout> layout_;
    std::vector<std::shared_ptr<const Line>> lines_;
    /// Where each starts in the text, and where the last ends.
    std::vector<std::size_t> starts_;
    std::vector<Cut> cuts_;
};

} // namespace tickyard::edit
