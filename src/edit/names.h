#pragma once

#include <set>
#include <string>

namespace tickyard::edit {

/// The name itself if it is free, or else with the lowest number from 2 in place of any that it ends in.
inline std::string free_name(const std::string& name, const std::set<std::string>& taken) {
    const std::string stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
    std::string tried = name;
    for (int number = 2; taken.contains(tried); ++number) {
        tried = stem + std::to_string(number);
    }
    return tried;
}

} // namespace tickyard::edit
