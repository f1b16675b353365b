#pragma once

#include "sim/content.h"

namespace tickyard::objects {

struct Rules;

/// Answers for a kind of game whatever its scripts decide.
class ScriptedContent : public Content {
public:
    /// Null if it has no scripts and no objects.
    const std::shared_ptr<const Rules>& rules() const { return rules_; }

    std::string id() const override;
    std::vector<KeyChoice> keys() const override;
    int player_limit() const override;
    int fewest_players() const override;
    std::vector<LevelFile> level_files() const override;
    SolverHints solver_hints() const override;
    void inspect(Diagnostics& diagnostics) const override;
    bool prepare_view(JobPool& jobs, const Interruption& stop) const override;

protected:
    explicit ScriptedContent(std::shared_ptr<const Rules> rules) : rules_(std::move(rules)) {}

    /// Adds to a kind's own controls those that `Game { controls }` describes, in place of any for the same button. If
    /// it describes none, it adds the buttons that the scripts name.
    std::vector<Control> with_scripts_controls(std::vector<Control> controls) const;

private:
    std::shared_ptr<const Rules> rules_;
};

} // namespace tickyard::objects
