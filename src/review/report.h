// The second half of a review, which makes a report from playthroughs.
#pragma once

#include "core/outputs.h"
#include "review/game_cache.h"
#include "review/totals.h"

namespace tickyard::review {

using TextSink = FunctionRef<void(std::string_view)>;

class Report {
public:
    /// Reads each of the playthroughs' files once, for the totals.
    explicit Report(std::vector<std::filesystem::path> playthroughs);

    const Totals& totals() const { return totals_; }
    const std::vector<std::filesystem::path>& files() const { return files_; }

    /// Each one in turn, with its place in the list.
    void for_each(FunctionRef<void(const Playthrough&, std::size_t)> visit) const;

    /// Makes the levels' plans, and the rates of their jumps.
    void survey_levels(GameCache& games, JobPool& jobs, Diagnostics& diagnostics);

    /// Writes a test of each error into that folder.
    void write_error_tests(const std::filesystem::path& folder, GameCache& games, Outputs& outputs,
                           Diagnostics& diagnostics);

    /// The results that do not grow with the number of sessions, as the JSON has them.
    Value::Map summary() const;

    /// For the page: each level's plan and heat, and some moments of each jump.
    const Value::List& plans() const { return plans_; }
    const Value::List& jump_moments() const { return jump_moments_; }

private:
    std::vector<std::filesystem::path> files_;
    Totals totals_;
    Value::List plans_;
    Value::List jumps_;
    Value::List jump_moments_;
    /// By the errors' causes.
    std::map<std::string, std::string> tests_;
};

/// On one line.
void write_json(const Report& report, TextSink write);

/// The game's files of all versions, by their paths in a store, for a page that plays the tapes.
std::map<std::string, std::string> files_to_play(const Report& report);

/// `player` is a whole page that can play a tape, or empty.
void write_page(const Report& report, std::string_view player, TextSink write);

} // namespace tickyard::review
