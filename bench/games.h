// Games of each kind, of any size.
#pragma once

#include <filesystem>
#include <string>

namespace tickyard::bench {

/// One box at the origin, and the rest to the north of it. The area grows with the count.
std::string scattered_layout(int shapes);

/// `COUNT` objects, each of which Lua moves on every tick and asks the contacts of. The room grows with the count.
std::string_view swarm_lua();

/// Each room has 1,000 lines and its own pictures.
void write_adventure(const std::filesystem::path& folder, int rooms);

} // namespace tickyard::bench
