#pragma once

#include "review/game_cache.h"
#include "review/totals.h"
#include "solve/routes/level.h"

namespace tickyard::review {

/// A level as the solver sees it, at a moment that a tester played in it.
class LevelSurvey {
public:
    /// Throws an Error if that moment cannot be played again.
    LevelSurvey(const std::filesystem::path& playthrough, int tick, std::string name, GameCache& games, JobPool& jobs);
    LevelSurvey(const LevelSurvey&) = delete;
    LevelSurvey& operator=(const LevelSurvey&) = delete;

    /// Null for a room of an adventure, and for a game with no player object.
    const solve::Level* level() const { return level_.get(); }

    /// The solver's place of the feet, for a player who is at that position.
    Vec3 feet_at(Vec3 position) const { return level_->projection.to_search(position) + to_feet_; }

    /// The jumps on the solver's routes through this level, in the world's units. It runs a search.
    std::vector<solve::Jump> solver_jumps(std::map<Hash, solve::Report>& earlier_searches) const;

    /// What the report's page draws under the paths.
    Value::Map plan() const;

private:
    std::string name_;
    JobPool& jobs_;
    LoadedGame loaded_;
    std::unique_ptr<Game> game_;
    solve::Options options_;
    std::optional<solve::SearchContext> context_;
    std::unique_ptr<solve::Level> level_;
    Vec3 to_feet_;
};

/// As `[x, y, z]`, to a hundredth.
Value point_value(Vec3 point);

std::string base64_of(std::string_view bytes);

} // namespace tickyard::review
