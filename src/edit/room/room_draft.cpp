#include "edit/room/room_draft.h"

#include "core/text.h"
#include "core/transformed.h"

#include <fmt/format.h>

namespace tickyard::edit {
namespace {

/// No point goes further out than a polygon's corner may.
constexpr float farthest_spot = 30000;

std::string pair_text(Vec2 point) {
    return fmt::format("[{}, {}]", short_number(point.x), short_number(point.y));
}

std::string word_at(const YamlNode& map, std::string_view key) {
    const YamlNode* node = YamlText::entry(map, key);
    return node != nullptr ? node->text : "";
}

} // namespace

RoomDraft::RoomDraft(std::string text) : yaml_(std::make_shared<YamlText>(std::move(text))) {
    const YamlNode& root = yaml_->root();
    const auto items_at = [&](std::string_view key) {
        const YamlNode* list = YamlText::entry(root, key);
        return list != nullptr ? std::span(list->items) : std::span<const YamlNode>();
    };
    for (const YamlNode& corner : items_at("walkable")) {
        add(RoomPoint::Kind::corner, "walkable", &corner, *YamlText::entry(root, "walkable"), root);
    }
    for (const YamlNode& polygon : items_at("blocked")) {
        for (const YamlNode& corner : polygon.items) {
            add(RoomPoint::Kind::corner, "blocked", &corner, polygon, *YamlText::entry(root, "blocked"));
        }
    }
    for (const YamlNode& element : items_at("content")) {
        const YamlNode& content = *YamlText::entry(root, "content");
        const bool is_origin = lower_case(word_at(element, "type")) == "origin";
        const std::string id = word_at(element, "id");
        add(is_origin ? RoomPoint::Kind::origin : RoomPoint::Kind::thing, id, YamlText::entry(element, "coordinates"),
            element, content);
        add(RoomPoint::Kind::view, id, YamlText::entry(element, "view"), element, content);
    }
}

void RoomDraft::add(RoomPoint::Kind kind, const std::string& id, const YamlNode* numbers, const YamlNode& owner,
                    const YamlNode& holder) {
    if (numbers == nullptr || numbers->items.size() < 2) {
        return;
    }
    const auto number = [&](std::size_t place) { return parse_number(numbers->items[place].text); };
    if (number(0) && number(1) && std::max(std::abs(*number(0)), std::abs(*number(1))) <= 1e6) {
        spots_.push_back(
            {kind, id, {static_cast<float>(*number(0)), static_cast<float>(*number(1))}, numbers, &owner, &holder});
    }
}

std::size_t RoomDraft::next_corner(std::size_t corner) const {
    const YamlNode* polygon = spots_[corner].owner;
    const bool is_last = corner + 1 == spots_.size() || spots_[corner + 1].owner != polygon;
    return is_last ? static_cast<std::size_t>(std::ranges::find(spots_, polygon, &RoomPoint::owner) - spots_.begin())
                   : corner + 1;
}

std::string RoomDraft::moved(const Selection& selection, Vec2 by) const {
    std::vector<std::pair<const YamlNode*, std::string>> values;
    for (std::size_t index = 0; index < spots_.size(); ++index) {
        const RoomPoint& spot = spots_[index];
        const bool follows = spot.kind == RoomPoint::Kind::view && index > 0 && spots_[index - 1].owner == spot.owner;
        if (!selection.contains(index) && !(follows && selection.contains(index - 1))) {
            continue;
        }
        for (std::size_t axis = 0; axis < 2; ++axis) {
            if (const float step = axis == 0 ? by.x : by.y; step != 0) {
                const double number = *parse_number(spot.numbers->items[axis].text) + step;
                values.emplace_back(&spot.numbers->items[axis],
                                    short_number(std::clamp<double>(number, -farthest_spot, farthest_spot)));
            }
        }
    }
    return yaml_->with_scalars(std::move(values));
}

std::string RoomDraft::without_one(const RoomPoint& spot, bool whole_polygon) const {
    if (spot.kind == RoomPoint::Kind::corner && !whole_polygon && spot.owner->items.size() <= 3) {
        throw Error("a polygon needs three corners", "select all of them to delete it");
    }
    if (spot.kind == RoomPoint::Kind::view || (spot.kind == RoomPoint::Kind::corner && !whole_polygon)) {
        return yaml_->without(*spot.owner, *spot.numbers);
    }
    const bool empties = spot.kind == RoomPoint::Kind::corner && spot.id == "blocked" && spot.holder->items.size() == 1;
    return empties ? yaml_->without(yaml_->root(), *spot.holder) : yaml_->without(*spot.holder, *spot.owner);
}

std::string RoomDraft::without(const Selection& selection) const {
    RoomDraft rest = *this;
    // From the last, so that the places of the others hold.
    const YamlNode* gone = nullptr;
    for (auto index = selection.rbegin(); index != selection.rend(); ++index) {
        const RoomPoint& spot = spots_[*index];
        const auto chosen =
            std::ranges::count(selection, spot.owner, [this](std::size_t each) { return spots_[each].owner; });
        const bool whole = spot.kind == RoomPoint::Kind::corner && std::cmp_equal(chosen, spot.owner->items.size());
        if (spot.owner != gone && *index < rest.spots_.size()) {
            rest = RoomDraft(rest.without_one(rest.spots_[*index], whole));
        }
        gone = whole ? spot.owner : nullptr;
    }
    return rest.text();
}

std::string RoomDraft::with_element(std::string_view type, const std::string& id, Vec2 at) const {
    return yaml_->with_in_list(yaml_->root(), "content",
                               fmt::format("{{id: {}, type: {}, coordinates: {}}}", id, type, pair_text(at)));
}

std::string RoomDraft::with_copy(std::size_t element, const std::string& id, Vec2 offset) const {
    const RoomPoint& spot = spots_[element];
    const RoomDraft twice(yaml_->with_twice(*spot.holder, *spot.owner));
    const std::size_t copy = element + twice.spots_.size() - spots_.size();
    if (copy <= element || copy >= twice.spots_.size()) {
        throw Error("that has to be copied in the text");
    }
    return RoomDraft(twice.with_id(copy, id)).moved({copy}, offset);
}

std::string RoomDraft::with_id(std::size_t element, const std::string& id) const {
    const YamlNode* name = YamlText::entry(*spots_[element].owner, "id");
    if (name == nullptr || id.empty() || id.find_first_of(" ,:#[]{}&*!|>'\"%@`?") != std::string::npos) {
        throw Error("an id is one plain word");
    }
    return yaml_->with_scalars({{name, id}});
}

std::string RoomDraft::with_view(std::size_t element, Vec2 at) const {
    const RoomPoint& spot = spots_[element];
    const bool is_own = spot.numbers->start >= spot.owner->start;
    return yaml_->with(*spot.owner, "view: " + pair_text(at), is_own ? spot.numbers : nullptr);
}

std::string RoomDraft::with_corner(std::size_t after, Vec2 at) const {
    return yaml_->with(*spots_[after].owner, pair_text(at), spots_[after].numbers);
}

std::string RoomDraft::with_polygon(std::string_view key, std::span<const Vec2> corners) const {
    const std::string list = fmt::format("{}", fmt::join(transformed(corners, pair_text), ", "));
    const YamlNode& root = yaml_->root();
    const YamlNode* walkable = YamlText::entry(root, "walkable");
    if (key == "blocked" && walkable != nullptr && !has("blocked")) {
        return yaml_->with(root, fmt::format("blocked: [[{}]]", list), walkable);
    }
    return yaml_->with_in_list(root, key, key == "blocked" ? "[" + list + "]" : list);
}

} // namespace tickyard::edit
