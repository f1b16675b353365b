// Where two heaps differ, by the name of a variable. It goes through both side by side, breadth first.
#include "objects/lua/variables.h"

#include <deque>
#include <unordered_set>

namespace tickyard::objects {

std::optional<VariableDifference> first_difference(const Variables& actual, const Variables& wanted, bool same_files) {
    constexpr std::size_t longest = 60;
    constexpr std::size_t longest_path = 200;
    struct Pair {
        std::string path;
        script::Item ours;
        script::Item theirs;
    };
    std::deque<Pair> waiting;
    std::unordered_set<script::Ref> seen;
    const auto compare = [&](const std::string& path, const std::vector<Variable>& ours,
                             const std::vector<Variable>& theirs) -> std::optional<VariableDifference> {
        for (std::size_t index = 0; index < std::max(ours.size(), theirs.size()); ++index) {
            const Variable* a = index < ours.size() ? &ours[index] : nullptr;
            const Variable* b = index < theirs.size() ? &theirs[index] : nullptr;
            if (a != nullptr && b != nullptr && a->name != b->name) {
                (std::ranges::count(theirs, a->name, &Variable::name) > 0 ? a : b) = nullptr;
            }
            const std::string here = a != nullptr ? actual.describe(a->value) : "missing";
            const std::string there = b != nullptr ? wanted.describe(b->value) : "missing";
            const std::string name = (path.empty() ? "" : path + ".") + (a != nullptr ? a : b)->name;
            if (here != there) {
                return VariableDifference{name, here.substr(0, longest), there.substr(0, longest)};
            }
            if (actual.can_have_children(a->value) && seen.insert(a->value.ref()).second) {
                waiting.push_back({name.substr(0, longest_path), a->value, b->value});
            }
        }
        return std::nullopt;
    };
    std::optional<VariableDifference> found = compare("", actual.roots(), wanted.roots());
    for (; !found && !waiting.empty(); waiting.pop_front()) {
        const Pair& next = waiting.front();
        found = compare(next.path, actual.children(next.ours, same_files), wanted.children(next.theirs, same_files));
    }
    return found;
}

} // namespace tickyard::objects
