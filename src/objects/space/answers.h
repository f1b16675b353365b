// What queries find. Answers wait a tick to be read, so they are state.
#pragma once

#include "objects/model/data.h"

#include <array>

namespace tickyard::objects {

/// What a script is told about the thing that was met. Only a level's shapes have a material and an area.
struct Surface {
    std::optional<std::string> tag;
    std::optional<int> material;
    std::optional<int> area;

    static void fields(auto& self, auto&& field) {
        field("tag", self.tag);
        field("material", self.material);
        field("area", self.area);
    }
};

/// Where a ray or a sweep stopped.
struct CastHit {
    Id id = 0;
    Vec3 point;
    Vec3 normal;
    float distance = 0;
    /// Where the middle of the swept shape was then.
    Vec3 position;
    Surface surface;

    static void fields(auto& self, auto&& field) {
        field("id", self.id);
        field("point", self.point);
        field("normal", self.normal);
        field("distance", self.distance);
        field("position", self.position);
        field("surface", self.surface);
    }
};

struct Touch {
    Id a = 0;
    Id b = 0;
    Vec3 normal;
    float depth = 0;
    /// The level's, if one of them is the level.
    Surface surface;

    static void fields(auto& self, auto&& field) {
        field("a", self.a);
        field("b", self.b);
        field("normal", self.normal);
        field("depth", self.depth);
        field("surface", self.surface);
    }
};

enum class QueryKind : std::uint8_t { contacts_of, ray, overlap, sweep };

constexpr std::array<std::string_view, 4> names_of(QueryKind /*unused*/) {
    return {"contacts_of", "ray", "overlap", "sweep"};
}

struct QueryKey {
    QueryKind kind = QueryKind::ray;
    Id owner = 0;
    std::int64_t slot = 0;

    auto operator<=>(const QueryKey&) const = default;

    static void fields(auto& self, auto&& field) {
        field("kind", self.kind);
        field("owner", self.owner);
        field("slot", self.slot);
    }
};

struct Answer {
    QueryKey key;
    std::optional<CastHit> hit;
    std::vector<Id> ids;

    static void fields(auto& self, auto&& field) {
        field("key", self.key);
        field("hit", self.hit);
        field("ids", self.ids);
    }
};

struct Answers {
    std::vector<Touch> contacts;
    /// In order of key. A miss has none.
    std::vector<Answer> others;

    /// Null for a miss.
    const Answer* find(const QueryKey& key) const {
        const auto found = std::ranges::lower_bound(others, key, {}, &Answer::key);
        return found != others.end() && found->key == key ? &*found : nullptr;
    }

    static void fields(auto& self, auto&& field) {
        field("contacts", self.contacts);
        field("others", self.others);
    }
};

} // namespace tickyard::objects
