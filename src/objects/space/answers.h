// What queries find. Answers wait a tick to be read, so they are state.
#pragma once

#include "core/field_list.h"
#include "objects/model/data.h"

#include <array>

namespace tickyard::objects {

/// What a script is told about the thing that was met. Only a level's shapes have a material and an area.
struct Surface {
    std::optional<std::string> tag;
    std::optional<int> material;
    std::optional<int> area;

    TICKYARD_FIELDS(tag, material, area)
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

    TICKYARD_FIELDS(id, point, normal, distance, position, surface)
};

struct Touch {
    Id a = 0;
    Id b = 0;
    Vec3 normal;
    float depth = 0;
    /// The level's, if one of them is the level.
    Surface surface;

    TICKYARD_FIELDS(a, b, normal, depth, surface)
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

    TICKYARD_FIELDS(kind, owner, slot)
};

struct Answer {
    QueryKey key;
    std::optional<CastHit> hit;
    std::vector<Id> ids;

    TICKYARD_FIELDS(key, hit, ids)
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

    TICKYARD_FIELDS(contacts, others)
};

} // namespace tickyard::objects
