// A save or a host can claim any state. A count at the very end of its type would overflow on the next tick, and a
// huge float would become infinite and then no number at all. No play comes near either.
#pragma once

#include "tickyard/core/fields.h"

namespace tickyard {

/// Whether two of each signed number can be added, and two of each float multiplied. A type that saves itself checks
/// itself.
template <class T>
bool is_in_safe_range(const T& state) {
    if constexpr (std::same_as<T, float>) {
        return std::abs(state) <= 1e12f;
    } else if constexpr (std::same_as<T, std::int32_t> || std::same_as<T, std::int64_t>) {
        constexpr T most = T{1} << (sizeof(T) == 4 ? 30 : 53);
        return state > -most && state < most;
    } else if constexpr (detail::Optional<T>) {
        return !state || is_in_safe_range(*state);
    } else if constexpr (detail::Vector<T>) {
        return std::ranges::all_of(state, is_in_safe_range<typename T::value_type>);
    } else if constexpr (std::is_scalar_v<T> || std::same_as<T, std::string> || std::same_as<T, Value> ||
                         detail::SavesItself<T>) {
        return true;
    } else {
        bool fine = true;
        detail::for_each_field(state,
                               [&](std::string_view, const auto& field) { fine = fine && is_in_safe_range(field); });
        return fine;
    }
}

/// `read_into`, which also throws an Error if the state has no such room.
template <class T>
void read_state(T& state, const Value& value) {
    read_into(state, value);
    if (!is_in_safe_range(state)) {
        throw Error("the state holds a number that is out of range");
    }
}

} // namespace tickyard
