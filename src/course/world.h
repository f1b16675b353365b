#pragma once

#include "course/course.h"
#include "course/state.h"

namespace tickyard::course {

/// A course as it stands in one game: its content and its state, and what follows from the two together.
class World {
public:
    World(std::shared_ptr<const Course> course, CourseState start);

    const Course& course() const { return *course_; }
    const Layout& layout() const { return course_->layout(); }

    /// The layout's, with the state's tweaks.
    const Tuning& tuning() const { return tuning_; }

    /// The layout's shapes and the props. It is good for as long as this world is not moved or refreshed.
    Solids solids() const { return Solids(std::span(meshes_).first(props_ ? 2 : 1)); }

    /// Null if there are none.
    const PropSet* props() const { return props_.get(); }

    /// Call it after changing the state's props or tweaks. If the profile no longer takes the tweaks, they go.
    void refresh();

    /// Puts a player at the spawn, as good as new.
    void send_home(std::size_t player);

    /// Everyone goes home, and the goals and the clock start again.
    void restart();

    CourseState state;

private:
    std::shared_ptr<const Course> course_;
    Tuning tuning_;
    std::shared_ptr<const PropSet> props_;
    std::array<const CollisionMesh*, 2> meshes_{};
};

/// Applies `key=value...` as a `profile` line would. Throws an Error, and changes nothing, if any is wrong.
void tweak(Tuning& tuning, std::string_view arguments);

/// The state of a world, carried into another version of its layout.
World carried_over(const World& old, std::shared_ptr<const Course> course);

} // namespace tickyard::course
