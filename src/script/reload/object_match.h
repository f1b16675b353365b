// Which object that the edited files make as they load is which of those that the files made before.
//
// The two heaps are walked side by side from their roots and from their file-level locals. Where that offers an object
// two partners, as when `local mode = MENU` becomes `local mode = PLAY`, the one that is more like it wins. The rows of
// a list, and objects that are keys, are paired by what they hold, since an edit may have added one or moved it.
#pragma once

#include "script/reload/program_diff.h"

#include <unordered_map>

namespace tickyard::script {

/// From ids in one base to ids in the other. No id is there twice on either side.
using ObjectMatches = std::unordered_map<Ref, Ref>;

ObjectMatches match_objects(const Program& from, const Program& to, ProgramDiff& diff);

/// Whether two items of heaps with the same ids are equal. A long text may have been given a new id.
inline bool is_same_value(const Heap& a, const Item& in_a, const Heap& b, const Item& in_b) {
    return a.kind(in_a.ref()) == Kind::text ? a.text(in_a) == b.text(in_b) : in_a == in_b;
}

inline bool is_place_in_list(const Item& key) {
    return key.type == Item::Type::integer && key.bits > 0;
}

} // namespace tickyard::script
