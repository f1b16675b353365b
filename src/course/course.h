#pragma once

#include "core/files.h"
#include "course/ai/navigator.h"
#include "course/combat/move_table.h"
#include "course/grid_bake.h"
#include "course/view/scenery.h"
#include "objects/scripted_content.h"

namespace tickyard::course {

/// A layout, loaded.
class Course final : public objects::ScriptedContent, public std::enable_shared_from_this<Course> {
public:
    Course(Layout layout, std::unique_ptr<const AssetCache> assets,
           std::shared_ptr<const objects::LoadedScripts> scripts, MoveTable moves);

    const Layout& layout() const { return layout_; }
    const CollisionMesh& mesh() const { return mesh_; }
    const Scenery& scenery() const { return scenery_; }

    const MoveTable& moves() const { return moves_; }

    /// Of the layout's own shapes and tuning.
    const std::shared_ptr<NavCache>& lattice() const { return lattice_; }

    /// At the encoding's usual cell size, baked when first asked for. Throws an Error if the course is too large.
    const BakedGrid& grid(GridEncoding encoding) const;

    /// Where a fall ends.
    float kill_z(const Tuning& tuning) const { return tuning.kill_z.value_or(default_kill_z_); }

    std::unique_ptr<Game> start(const Setup& setup) const override;
    std::unique_ptr<Game> restore(Setup setup, const Value& state) const override;
    std::unique_ptr<Game> resume(const Game& old, const Setup& setup) const override;
    std::vector<Control> controls(const Setup& setup) const override;
    void inspect(Diagnostics& diagnostics) const override;
    bool prepare_view(JobPool& jobs, const Interruption& stop) const override;
    void release_view() const override { scenery_.release(); }

private:
    Layout layout_;
    CollisionMesh mesh_;
    Scenery scenery_;
    float default_kill_z_;
    MoveTable moves_;
    std::shared_ptr<NavCache> lattice_ = std::make_shared<NavCache>();
    mutable std::mutex grids_mutex_;
    mutable std::array<std::unique_ptr<const BakedGrid>, names_of(GridEncoding{}).size()> grids_;
};

const objects::Kind& kind();

/// Null if it reported an error. Throws an Error if the layout itself cannot be read.
std::shared_ptr<const Course> load_course(Files& files, const std::string& path, Diagnostics& diagnostics);

} // namespace tickyard::course
