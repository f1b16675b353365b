#pragma once

#include "objects/kind.h"

namespace tickyard::objects {

struct LoadedScripts;

/// The content of a kind of game whose world is an objects::World. It fills in what the scripts and the kind decide.
class ScriptedContent : public Content {
public:
    /// Null if it has no scripts and no objects.
    const std::shared_ptr<const LoadedScripts>& scripts() const { return scripts_; }

    void inspect(Diagnostics& diagnostics) const override;
    bool prepare_view(JobPool& jobs, const Interruption& stop) const override;

protected:
    /// An empty `id` leaves that to the scripts.
    ScriptedContent(const Kind& kind, std::shared_ptr<const LoadedScripts> scripts, std::string title, std::string id);

    /// Adds to a kind's own controls those that `Game { controls }` describes, in place of any for the same button. If
    /// it describes none, it adds the sticks and buttons that the scripts read.
    std::vector<Control> with_scripts_controls(std::vector<Control> controls) const;

    /// Those that the scripts have chosen replace a kind's own.
    std::vector<KeyChoice> with_scripts_keys(std::vector<KeyChoice> keys) const;

private:
    std::shared_ptr<const LoadedScripts> scripts_;
};

} // namespace tickyard::objects
