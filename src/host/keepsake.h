// What a game keeps between runs: a script's `saved`.
#pragma once

#include "sim/loader.h"

namespace tickyard {

/// A name for one game's own files in the data folder. Two games may have one name, but not one path.
std::string private_name(const LoadedGame& game);

class Keepsake {
public:
    Keepsake(const std::filesystem::path& data_folder, const LoadedGame& game)
        : file_(data_folder / "saved" / (private_name(game) + ".saved")) {}

    /// Null if there is none. One that cannot be read is put aside under another name, with a warning.
    Value read(Diagnostics& diagnostics) const;

    void write(const Value& saved) const;

private:
    std::filesystem::path file_;
};

} // namespace tickyard
