#pragma once

#include "core/disk.h"
#include "tickyard/sim/game.h"

namespace tickyard {

/// Writes probes to a CSV file, a row after each tick.
class Trace {
public:
    /// With no paths it watches every single value that the game has now. The path `hash` is the state's, unless
    /// the game has a probe of that name.
    Trace(const std::filesystem::path& file, std::vector<std::string> paths, const Game& game);

    /// A probe that is not there on this tick leaves its cell empty.
    void add_row(int frame, const Game& game);

    void flush() { file_.flush(); }

    /// Throws an Error if a path was never there at all.
    void finish(const Game& game);

private:
    OutputFile file_;
    std::vector<std::string> paths_;
    std::vector<bool> seen_;
};

/// A CSV cell that a spreadsheet reads as this text, and never as a formula.
std::string csv_text(std::string_view text);

} // namespace tickyard
