#pragma once

#include <functional>
#include <ranges>
#include <vector>

namespace tickyard {

/// A vector of what `function` makes of each item, in order. It may be a pointer to a member.
template <std::ranges::sized_range Range, class Function>
auto transformed(const Range& items, const Function& function) {
    std::vector<std::remove_cvref_t<std::invoke_result_t<Function, std::ranges::range_reference_t<const Range>>>> all;
    all.reserve(std::ranges::size(items));
    for (const auto& item : items) {
        all.push_back(std::invoke(function, item));
    }
    return all;
}

} // namespace tickyard
