#pragma once

#include "course/course.h"
#include "course/script/solid_object.h"
#include "course/state.h"
#include "objects/simulation.h"

namespace tickyard::course {

/// A course as it stands in one game: its content and its state, and what follows from the two together.
class World {
public:
    /// Its scripts have yet to be started or loaded.
    World(std::shared_ptr<const Course> course, CourseState start, ScriptedState scripted_start = {});

    const Course& course() const { return *course_; }
    const std::shared_ptr<const Course>& shared_course() const { return course_; }
    const Layout& layout() const { return course_->layout(); }

    /// The layout's, with the state's tweaks; and with those that scripts have made for one player.
    const Tuning& tuning() const { return tuning_; }
    const Tuning& tuning(std::size_t player) const { return own_tunings_.empty() ? tuning_ : own_tunings_[player]; }
    const Tuning& tuning_of(const Person& person) const {
        return person.is_player() ? tuning(objects::player_of_id(person.id)) : tuning_;
    }

    float power_of(const Person& person) const {
        return std::max(course_->moves().rules.power - person.fight.fatigue, 0.0f);
    }

    /// For one tick.
    Navigator navigator() const;

    /// The layout's shapes, the props, and the solid objects that are near someone or the spawn. It is good for as
    /// long as this world is not moved, refreshed or gathered.
    Solids solids() const { return Solids(meshes_); }
    /// The same without the objects.
    Solids level_solids() const { return Solids(std::span(meshes_).first(props_ ? 2 : 1)); }
    const SolidObjects& solid_objects() const { return solid_objects_; }

    /// How a script would have the end of the level shown.
    objects::Ending ending() const {
        return (simulation ? simulation->state().ending : std::nullopt).value_or(objects::Ending{});
    }

    /// Null if there are none.
    const PropSet* props() const { return props_.get(); }

    /// Call it after changing the state's props or tweaks. If the profile no longer takes the tweaks, they go.
    void refresh();

    /// Call it after the tick rate may have changed, so that the clock keeps its seconds.
    void keep_time(int old_rate);

    /// Call it after objects or people have moved. Those near `also` are gathered too.
    void gather_solids(std::optional<Vec3> also = std::nullopt);

    /// At the spawn or the checkpoint.
    void add_player();

    /// A value as a layout would write it, or with none the layout's own. Throws an Error if it will not do.
    void tune_player(std::size_t player, const std::string& key, const std::optional<std::string>& value);

    /// Puts a player at the checkpoint or the spawn, as good as new.
    void send_home(std::size_t player);

    /// Everyone goes home, and the goals, the fighters, the clock and the scripts start again.
    void restart();

    /// Adds the scripts' state to a save, if there are any.
    void save_scripts(Value::Map& saved) const;

    /// Takes the scripts' state from a save, or else from what was set aside, or else begins them. If the layout has no
    /// scripts, it sets that state aside.
    void load_scripts(const Value& saved);

    /// Begins the scripts afresh, with the players where they are.
    void start_scripts();

    CourseState state;
    ScriptedState scripted;
    /// If the course has scripts or objects.
    std::optional<objects::Simulation> simulation;
    /// The scripts' state, while the layout has no scripts.
    SetAside set_aside;
    /// For the next tick to pass on.
    std::vector<Message> warnings;

private:
    std::shared_ptr<const Course> course_;
    Tuning tuning_;
    std::vector<Tuning> own_tunings_;
    std::shared_ptr<const PropSet> props_;
    std::shared_ptr<Lattice> lattice_;
    SolidObjects solid_objects_;
    RecycledVector<const CollisionMesh*> meshes_;
};

/// Applies `key=value...` as a `profile` line would. Throws an Error, and changes nothing, if any is wrong.
void tweak(Tuning& tuning, std::string_view arguments);

/// If a shape is where a body stands, he goes on top of it.
void dig_out(Body& body, const Tuning& tuning, const Solids& solids);

/// The state of a world, carried into another version of its layout.
World carried_over(const World& old, std::shared_ptr<const Course> course);

} // namespace tickyard::course
