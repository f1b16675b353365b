// Which object that the edited files make as they load is which of those that the files made before.
//
// The two heaps are walked side by side from their roots and from the file-level locals of the same name. Where that
// offers an object two partners, as when `local mode = MENU` becomes `local mode = PLAY`, the one that is more like it
// wins.
#pragma once

#include "script/program.h"

#include <unordered_map>

namespace tickyard::script {

/// Of a chunk's functions, as `match_functions` gives them. It keeps its answers.
class FunctionMatches {
public:
    FunctionMatches(const Program& from, const Program& to);

    /// Of a file, by the name of its chunk. Null if it has none.
    const Code* new_version(std::string_view name) const;

    /// What a file-level local has become. Null if it has gone.
    const FileLocal* new_local(std::string_view chunk, std::string_view name) const;

    /// -1 if it has none.
    int new_number(const Code& file, int function);

private:
    const Program& next_;
    std::map<std::string_view, const Code*> versions_;
    std::map<const Code*, std::vector<int>> found_;
};

/// From ids in one base to ids in the other. No id is there twice on either side.
using ObjectMatches = std::unordered_map<Ref, Ref>;

ObjectMatches match_objects(const Program& from, const Program& to, FunctionMatches& functions);

/// Whether two items of heaps with the same ids are equal. A long text may have been given a new id.
inline bool is_same_value(const Heap& a, const Item& in_a, const Heap& b, const Item& in_b) {
    return a.kind(in_a.ref()) == Kind::text ? a.text(in_a) == b.text(in_b) : in_a == in_b;
}

} // namespace tickyard::script
