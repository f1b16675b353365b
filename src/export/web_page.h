// Games and the runtime that plays them, as one HTML file.
#pragma once

#include "sim/loader.h"

namespace tickyard {

struct PageGame {
    LoadedGame loaded;
    /// Those of its folder that go in the page.
    std::vector<std::filesystem::path> files;
};

struct WebPage {
    /// With the games' text beside them.
    bool playground = false;
    std::string title;
    /// Offered to whoever plays online. It may be empty.
    std::string relay;
    std::vector<PageGame> games;
};

/// With the files that loading it read, and no others.
PageGame page_game(LoadedGame loaded);

/// `runtime` is the folder that the web build makes. Throws an Error if a file cannot be read.
std::string html_of(const WebPage& page, const std::filesystem::path& runtime);

} // namespace tickyard
