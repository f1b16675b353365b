#pragma once

#include "edit/room/yaml_text.h"
#include "tickyard/core/vector.h"

#include <memory>
#include <set>

namespace tickyard::edit {

/// A point that a room's text has.
struct RoomPoint {
    enum class Kind : std::uint8_t { thing, origin, view, corner };

    Kind kind = Kind::thing;
    /// The element's; for a corner `walkable` or `blocked`.
    std::string id;
    Vec2 at;
    /// Its list of numbers, the element or the polygon that has it, and what holds that.
    const YamlNode* numbers = nullptr;
    const YamlNode* owner = nullptr;
    const YamlNode* holder = nullptr;
};

/// A room's text, and its points. Each change returns a new text, or throws an Error.
class RoomDraft {
public:
    /// Places among the spots.
    using Selection = std::set<std::size_t>;

    explicit RoomDraft(std::string text);

    const std::string& text() const { return yaml_->text(); }

    /// The corners come first, each polygon's in order, and a view comes straight after its element.
    const std::vector<RoomPoint>& spots() const { return spots_; }

    /// The one after a corner, round its polygon.
    std::size_t next_corner(std::size_t corner) const;

    /// Whether the root has this key.
    bool has(std::string_view key) const { return YamlText::entry(yaml_->root(), key) != nullptr; }

    /// An element takes its view along.
    std::string moved(const Selection& selection, Vec2 by) const;
    std::string without(const Selection& selection) const;

    /// `type` is `object` or `origin`.
    std::string with_element(std::string_view type, const std::string& id, Vec2 at) const;
    std::string with_copy(std::size_t element, const std::string& id, Vec2 offset) const;
    std::string with_id(std::size_t element, const std::string& id) const;
    std::string with_view(std::size_t element, Vec2 at) const;
    std::string with_corner(std::size_t after, Vec2 at) const;

    /// `key` is `walkable` or `blocked`.
    std::string with_polygon(std::string_view key, std::span<const Vec2> corners) const;

private:
    void add(RoomPoint::Kind kind, const std::string& id, const YamlNode* numbers, const YamlNode& owner,
             const YamlNode& holder);
    std::string without_one(const RoomPoint& spot, bool whole_polygon) const;

    std::shared_ptr<const YamlText> yaml_;
    std::vector<RoomPoint> spots_;
};

} // namespace tickyard::edit
