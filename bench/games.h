// Games of each kind, of any size.
#pragma once

#include "core/diagnostics.h"
#include "core/files.h"

#include <filesystem>
#include <stdexcept>
#include <string>

namespace tickyard::bench {

/// By a kind's own loader, such as `load_course`. A game that does not load ends the benchmark.
auto load_with(const auto& loader, Files& files, const std::string& name) {
    Diagnostics diagnostics;
    auto content = loader(files, name, diagnostics);
    if (!content) {
        throw std::runtime_error(diagnostics.describe());
    }
    return content;
}

/// One box at the origin, and the rest to the north of it. The area grows with the count.
std::string scattered_layout(int shapes);

/// `COUNT` objects, each of which Lua moves on every tick and asks the contacts of. The room grows with the count.
std::string_view swarm_lua();

/// Each room has 1,000 lines and its own pictures.
void write_adventure(const std::filesystem::path& folder, int rooms);

} // namespace tickyard::bench
