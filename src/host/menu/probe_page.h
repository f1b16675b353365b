#pragma once

#include "host/menu/recent.h"

namespace tickyard::menu {

/// Every probe and its value, and a plot of each number that is ticked.
class ProbePage {
public:
    void show(const Timeline& timeline);

private:
    void show_plots(const Timeline& timeline);

    std::array<char, 64> filter_{};
    std::map<std::string, Recent<float>> plots_;
};

} // namespace tickyard::menu
