#pragma once

#include "course/course.h"
#include "course/script/solid_object.h"
#include "course/state.h"
#include "objects/world.h"

namespace tickyard::course {

/// A course as it stands in one game: its content and its state, and what follows from the two together.
class World final : public objects::WorldOf<World> {
public:
    /// Its scripts have yet to be started or loaded.
    World(std::shared_ptr<const Course> course, CourseState start, ScriptedState scripted_start = {});

    /// Throws an Error if it is no state of this course. A save from before the course had scripts starts them.
    static World loaded(std::shared_ptr<const Course> course, const Value& saved);

    /// The same play in another version of its layout.
    World carried_into(std::shared_ptr<const Course> course) const;

    const Course& course() const { return *course_; }
    const Layout& layout() const { return course_->layout(); }

    /// The layout's, with the state's tweaks; and with those that scripts have made for one player.
    const Tuning& tuning() const { return tuning_; }
    const Tuning& tuning(std::size_t player) const { return own_tunings_.empty() ? tuning_ : own_tunings_[player]; }
    const Tuning& tuning_of(const Person& person) const {
        return person.is_player() ? tuning(objects::player_of_id(person.id)) : tuning_;
    }

    const ScriptedPlayer& scripted_of(const Player& player) const {
        return scripted.players[objects::player_of_id(player.id)];
    }

    float power_of(const Person& person) const {
        return std::max(course_->moves().rules.power - person.fight.fatigue, 0.0f);
    }

    /// Of a player's own camera, turned by mouse movement that no tick has taken yet.
    Camera lens(std::size_t player, Vec2 look) const;

    /// For one tick.
    Navigator navigator() const;

    /// The layout's shapes, the props, and the solid objects that are near someone or the spawn. It is good for as
    /// long as this world is not moved, refreshed or gathered.
    Solids solids() const { return Solids(meshes_); }
    /// The same without the objects.
    Solids level_solids() const { return Solids(std::span(meshes_).first(props_ ? 2 : 1)); }
    const SolidObjects& solid_objects() const { return solid_objects_; }

    /// How a script would have the end of the level shown.
    objects::Ending ending() const { return objects().ending.value_or(objects::Ending{}); }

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

    int rate() const override { return tuning_.rate; }
    void view(Scene& scene, const Viewer& viewer) const override;
    void load(const Value& saved) override { *this = loaded(course_, saved); }
    int screens() const override;
    std::optional<Vec3> position(int player) const override { return seated(player).body.visible_feet(); }
    Vec2 bearing(int player, Vec2 point) const override;
    std::optional<Vec2> whereabouts(int player) const override;
    std::string command_to_move(Vec2 point) const override;
    std::string command_to_place(Vec3 feet) const override;

    CourseState state;
    ScriptedState scripted;
    /// The scripts' state, while the layout has no scripts.
    SetAside set_aside;

private:
    int player_count() const override { return static_cast<int>(state.players.size()); }
    void begin_tick(Tick& tick) override;
    void take_input(std::size_t player, const Input& input) override;
    void with_environment(std::span<const Input> inputs, FunctionRef<void(objects::Environment&)> visit) override;
    void move_unscripted(std::span<const Input> inputs, Tick& tick) override;
    void end_tick(Tick& tick) override;

    Value::Map save_own() const override;
    void hash_own(Hasher& hasher) const override;
    std::optional<Value> own_probe(std::string_view path) const override;
    std::vector<std::string> own_probe_choices(std::string_view path) const override;
    std::vector<std::string> own_probes_to_expect() const override;
    std::string own_summary() const override;
    std::vector<DebugPage> own_debug_pages(int player) const override;
    std::optional<Pick> own_pick(Vec3 origin, Vec3 direction) const override;
    std::optional<std::size_t> own_unshared_bytes(const objects::World* earlier) const override;

    /// The last player stands in for one who has not joined.
    std::size_t seat_of(int player) const { return static_cast<std::size_t>(std::min(player, player_count() - 1)); }
    const Player& seated(int player) const { return state.players[seat_of(player)]; }

    std::shared_ptr<const Course> course_;
    Tuning tuning_;
    std::vector<Tuning> own_tunings_;
    std::shared_ptr<const PropSet> props_;
    std::shared_ptr<NavCache> lattice_;
    SolidObjects solid_objects_;
    std::vector<const CollisionMesh*> meshes_;
};

/// Applies `key=value...` as a `profile` line would. Throws an Error, and changes nothing, if any is wrong.
void tweak(Tuning& tuning, std::string_view arguments);

/// A person who stands where a shape now is goes on top of it.
void dig_out(Body& body, const Tuning& tuning, const Solids& solids);

Value camera_probe(const Camera& camera);

/// Null if the game is not a course being played.
inline const Course* course_of(const Game& game) {
    return World::in(game) != nullptr ? &World::in(game)->course() : nullptr;
}

} // namespace tickyard::course
