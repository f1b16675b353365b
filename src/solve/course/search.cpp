// Runs out from the spawn in straight lines, and tries jumps wherever one meets an edge or a wall. Tasks are taken in
// batches of a fixed size and their results are taken in in order, so the number of threads changes nothing.
#include "core/text.h"
#include "course/world.h"
#include "solve/course/agenda.h"
#include "solve/course/respawn_loop.h"
#include "solve/course/routes.h"

#include <fmt/format.h>

namespace tickyard::solve {
namespace {

/// A tick with scripts costs some fifty times as much.
constexpr std::int64_t usual_budget = 12'000'000;
constexpr std::int64_t usual_scripted_budget = 1'000'000;

/// The rest is for finding ways out of the places that have none yet.
constexpr double exploring_share = 0.85;

/// With all that hangs on it, a node takes about 400 bytes.
constexpr std::size_t most_nodes = 2'000'000;
constexpr std::size_t most_dead_ends = 20;
constexpr std::size_t most_respawns_tried = 12;

class CourseSearch {
public:
    explicit CourseSearch(Quest& quest)
        : quest_(quest), report_(quest.report), world_(*course::World::in(*quest.start)), known_(quest),
          survey_(world_), agenda_(known_, survey_, world_), witnesses_(known_.marks.size()),
          has_way_out_(has_way_out(world_)) {}

    void search() {
        quest_.set_usual_budget(
            world_.scripts() != nullptr || !world_.state.troupe.actors.empty() ? usual_scripted_budget : usual_budget);
        Buttons pressed = known_.jump.buttons();
        pressed.set(Button::l2);
        for (const Technique& trick : known_.tricks) {
            pressed = pressed.with(trick.buttons());
        }
        warn_of_unpressed(quest_, pressed);
        for (const Mark& mark : known_.marks) {
            if (mark.asked && !mark.is_breach()) {
                report_.goals.push_back({.name = mark.name, .reached = false});
            }
        }
        if (report_.goals.empty() && !quest_.has_conditions()) {
            report_.warnings.push_back({{quest_.content.info().title},
                                        "it has no goal, so only dead ends and breaches are looked for",
                                        true,
                                        "add a line such as 'goal end at=0,20,0 kind=exit'"});
        }
        report_.ticks += world_.scripts() != nullptr ? known_.sieve.calibrate(*quest_.start, course_facts) : 0;
        atlas_.add_spot(known_.standing_of(Pilot(*quest_.start), {}), atlas_.add_node(0, {}, 0));
        note_spot(0, 0);

        const auto anywhere = [](const Spot& /*spot*/) { return true; };
        while (quest_.may_go_on(quest_.has_conditions() ? 1 : exploring_share) && !is_answered() &&
               run_batch(anywhere)) {
        }
        if (!quest_.has_conditions()) {
            seek_ways_out();
            while (wait_in_dead_ends() && quest_.may_go_on()) {
                seek_ways_out();
            }
        }
        report_.places = std::ssize(atlas_.spots);
        report_marks();
        if (!quest_.has_conditions()) {
            report_fall();
            report_respawn_loop();
        }
        report_ground(quest_.has_conditions() ? std::set<Hash>() : report_dead_ends());
    }

private:
    struct Witness {
        Index node = no_index;
        std::int64_t found_after = 0;
    };

    bool is_answered() const {
        for (std::size_t mark = 0; mark < known_.marks.size(); ++mark) {
            if (known_.marks[mark].asked && known_.closest[mark] > 0) {
                return false;
            }
        }
        return quest_.has_conditions();
    }

    /// First from ground that has none whatever he has done so far, since that is where dead ends mostly are.
    void seek_ways_out() {
        std::unordered_set<Hash> safe_cells;
        for (const Spot& spot : atlas_.spots) {
            if (spot.safe) {
                safe_cells.insert(cell_of(spot.standing.at));
            }
        }
        for (const bool suspects_only : {true, false}) {
            const auto is_wanted = [&](const Spot& spot) {
                return !spot.safe && !(suspects_only && safe_cells.contains(cell_of(spot.standing.at)));
            };
            while (quest_.may_go_on() && run_batch(is_wanted)) {
            }
            agenda_.recall();
        }
    }

    bool run_batch(FunctionRef<bool(const Spot&)> is_wanted) {
        // Small, where ticks are dear, so that little is tried that the batch itself makes needless.
        const std::size_t size = world_.scripts() != nullptr ? 12 : 48;
        std::vector<Outing> outings;
        for (std::optional<Task> task;
             outings.size() < size && atlas_.nodes.size() < most_nodes && (task = agenda_.next(is_wanted));) {
            outings.push_back({*task});
        }
        go_on(outings);
        return !outings.empty();
    }

    void go_on(std::vector<Outing>& outings) {
        quest_.jobs.for_each(outings.size(), [&](std::size_t index) { go_out(outings[index], known_); });
        std::ranges::for_each(outings, [&](Outing& outing) { take_in(outing); });
    }

    /// The agenda waits only once for several metres of ground, and a script may yet move or kill him in this corner.
    /// That clears only the places that lead to it, so what is left may need another turn. False if none did.
    bool wait_in_dead_ends() {
        std::vector<Outing> outings;
        for (const std::vector<Index>& region : atlas_.dead_regions()) {
            if (!is_surely_dead(region) && !report_.interrupted && outings.size() < 2 * most_dead_ends) {
                outings.push_back({{Task::Kind::linger, heart_of(region).node}});
                waited_at_.insert(outings.back().task.node);
            }
        }
        go_on(outings);
        return !outings.empty();
    }

    bool is_surely_dead(const std::vector<Index>& region) const {
        return world_.scripts() == nullptr || waited_at_.contains(heart_of(region).node);
    }

    /// Its first place may be only the brink, so this is the first at the height that most are at.
    const Spot& heart_of(const std::vector<Index>& region) const {
        const auto height = [&](Index spot) { return cell_of(up * atlas_.spots[spot].standing.at.z); };
        std::map<Hash, int> counts;
        for (const Index spot : region) {
            ++counts[height(spot)];
        }
        return atlas_.spots[*std::ranges::min_element(region, {}, [&](Index spot) {
            return std::pair(-counts[height(spot)], atlas_.nodes[atlas_.spots[spot].node].ticks);
        })];
    }

    void note_spot(Index spot, Index from) {
        const Standing& standing = atlas_.spots[spot].standing;
        if (standing.facts && standing.facts != atlas_.spots[from].standing.facts) {
            known_.sieve.learn(*standing.facts);
        }
        const Vec3 off = standing.at - atlas_.spots.front().standing.at;
        if (!has_way_out_ && length(level(off)) < 1 && off.z < 0.5f && off.z > -2.5f) {
            atlas_.make_safe(spot);
        }
        agenda_.add_spot(spot, from);
    }

    void take_in(Outing& outing) {
        const Index start = outing.task.node;
        report_.ticks += outing.ticks;
        atlas_.keep(start, std::move(outing.start));
        std::vector<Index> spots;
        const auto spot_of = [&](Index arrival) {
            return arrival == no_index ? atlas_.nodes[start].spot : spots[arrival];
        };
        for (Arrival& arrival : outing.arrivals) {
            Index spot = atlas_.find(arrival.standing.key);
            if (spot == no_index) {
                const Index node = atlas_.add_node(start, arrival.leg, static_cast<Index>(atlas_.spots.size()));
                spot = atlas_.add_spot(std::move(arrival.standing), node);
                atlas_.keep(node, std::move(arrival.pilot));
                note_spot(spot, spot_of(arrival.from));
            }
            std::uint8_t& runway = atlas_.spots[spot].runways[static_cast<std::size_t>(arrival.direction)];
            runway = std::max(runway, arrival.runway);
            atlas_.link(spot_of(arrival.from), spot);
            spots.push_back(spot);
        }
        for (const Outing::Launch& launch : outing.launches) {
            agenda_.add_launch(launch, start, spot_of(launch.from), outing.task.landmark);
        }
        for (const Outing::Sighting& sighting : outing.sightings) {
            take_in(sighting, start);
        }
        for (const Outing::Exit& exit : outing.exits) {
            atlas_.make_safe(spot_of(exit.from));
            take_in(exit, start);
            if (exit.fell_from && world_.scripts() != nullptr) {
                note_respawn(exit.leg, start, atlas_.spots[spot_of(exit.from)].standing);
            }
        }
        if (outing.glitch) {
            take_in(*outing.glitch, start);
        }
    }

    bool is_sooner(const Witness& witness, Index start, const Leg& leg) const {
        return witness.node == no_index || atlas_.nodes[start].ticks + leg.ticks < atlas_.nodes[witness.node].ticks;
    }

    void take_in(const Outing::Sighting& sighting, Index start) {
        Witness& witness = witnesses_[sighting.mark];
        float& closest = known_.closest[sighting.mark];
        if (sighting.distance < closest) {
            witness.found_after = report_.ticks;
        } else if (sighting.distance > 0 || !is_sooner(witness, start, sighting.leg)) {
            return;
        }
        closest = sighting.distance;
        witness.node = atlas_.add_node(start, sighting.leg, 0);
        const Mark& mark = known_.marks[sighting.mark];
        if (const auto goal = std::ranges::find(report_.goals, mark.name, &Finding::name);
            goal != report_.goals.end() && !mark.is_breach()) {
            goal->reached = closest == 0;
        }
    }

    void take_in(const Outing::Exit& exit, Index start) {
        if (exit.error && quest_.is_news(*exit.error)) {
            quest_.add_error(*exit.error,
                             inputs_of(*quest_.start, atlas_.legs_to(atlas_.add_node(start, exit.leg, 0))));
        }
        if (exit.fell_from && exit.leg.move.technique == nullptr && falls_.insert(cell_of(*exit.fell_from)).second) {
            report_.fall_places.push_back(*exit.fell_from);
        }
        // A jump may begin far from the edge, so a plain run over one shows it better.
        const bool jumped = exit.leg.move.technique != nullptr;
        const bool best_jumped = fall_.node == no_index || atlas_.nodes[fall_.node].leg.move.technique != nullptr;
        if (exit.fell_from && (jumped == best_jumped ? is_sooner(fall_, start, exit.leg) : best_jumped)) {
            fall_ = {atlas_.add_node(start, exit.leg, 0), report_.ticks};
            fell_from_ = *exit.fell_from;
        }
    }

    /// Keeps the first for each set of things that scripts have changed, whatever they changed them to.
    void note_respawn(const Leg& leg, Index start, const Standing& before) {
        Hash changed = 0;
        for (const Fact& fact : before.facts ? std::span(*before.facts) : std::span<const Fact>()) {
            changed = mixed(changed, fact.path);
        }
        if (respawns_.size() < most_respawns_tried && respawn_kinds_.insert(changed).second) {
            respawns_.push_back({atlas_.add_node(start, leg, 0), report_.ticks});
        }
    }

    void report_marks() {
        std::vector<Finding> findings(known_.marks.size());
        const std::int64_t share =
            report_.interrupted ? 0 : report_.budget / 6 / std::max<std::int64_t>(std::ssize(findings), 2);
        quest_.jobs.for_each(findings.size(), [&](std::size_t index) {
            const Mark& mark = known_.marks[index];
            Finding& finding = findings[index];
            finding = {.name = mark.name,
                       .reached = known_.closest[index] == 0,
                       .at = mark.at,
                       .found_after = witnesses_[index].found_after,
                       .detail = mark.condition != nullptr ? text_of(*mark.condition) : "",
                       .place = mark.place};
            if (witnesses_[index].node == no_index || !mark.asked) {
                return;
            }
            const std::vector<Leg> legs = atlas_.legs_to(witnesses_[index].node);
            finding.route = finding.reached ? route_of(quest_, straightened(*quest_.start, legs, mark, share), &mark)
                                            : route_of(quest_, legs, nullptr);
            finding.distance = finding.reached ? std::nullopt : std::optional(known_.closest[index]);
        });
        report_.goals.clear();
        for (std::size_t index = 0; index < findings.size(); ++index) {
            if (const Mark& mark = known_.marks[index]; mark.asked && (!mark.is_breach() || findings[index].reached)) {
                (mark.is_breach() ? report_.breaches : report_.goals).push_back(std::move(findings[index]));
            }
        }
    }

    void report_fall() {
        if (fall_.node != no_index) {
            report_.fall = {.name = "fall",
                            .route = route_of(quest_, atlas_.legs_to(fall_.node), nullptr),
                            .at = fell_from_,
                            .found_after = fall_.found_after};
        }
    }

    void report_respawn_loop() {
        for (const Witness& respawn : report_.interrupted ? std::span<Witness>() : respawns_) {
            const Pilot pilot = atlas_.pilot_at(respawn.node, report_.ticks);
            if (const std::optional<Leg> loop = respawn_loop_from(pilot, report_.ticks)) {
                std::vector<Leg> legs = atlas_.legs_to(respawn.node);
                legs.push_back(*loop);
                report_.respawn_loop = {.name = "respawn loop",
                                        .route = route_of(quest_, legs, nullptr),
                                        .at = pilot.feet(),
                                        .found_after = respawn.found_after,
                                        .detail = "standing or running" + circumstances_of(respawn.node)};
                return;
            }
        }
    }

    /// What the scripts remember then that they did not at the start.
    std::string circumstances_of(Index node) const {
        std::int64_t ticks = 0;
        const Pilot pilot = atlas_.pilot_at(node, ticks);
        const std::shared_ptr<const Facts> facts = known_.standing_of(pilot, {}).facts;
        const std::vector<std::string> words =
            facts ? words_for(*facts, *world_.scripts(), *pilot.world().scripts()) : std::vector<std::string>();
        return words.empty() ? "" : fmt::format(", with {}", fmt::join(words, ", "));
    }

    /// Returns their cells.
    std::set<Hash> report_dead_ends() {
        std::set<Hash> trapped;
        report_.undecided = std::ranges::count(atlas_.spots, false, &Spot::safe);
        for (const std::vector<Index>& region : atlas_.dead_regions()) {
            if (!is_surely_dead(region)) {
                continue;
            }
            report_.undecided -= std::ssize(region);
            std::set<Hash> cells;
            for (const Index spot : region) {
                cells.insert(cell_of(atlas_.spots[spot].standing.at));
            }
            const Spot& first = heart_of(region);
            // The same pit with another coin in his pocket is no news.
            if (!trapped.contains(cell_of(first.standing.at)) && report_.dead_ends.size() < most_dead_ends) {
                report_.dead_ends.push_back(
                    {.name = "dead end",
                     .route = route_of(quest_, atlas_.legs_to(first.node), nullptr),
                     .at = first.standing.at,
                     .detail = "about " + counted(std::ssize(cells), "square metre") + circumstances_of(first.node)});
            }
            trapped.merge(cells);
        }
        return trapped;
    }

    void report_ground(const std::set<Hash>& trapped) {
        report_.patch_size = survey_.spacing();
        for (const Vec3 at : survey_.floor()) {
            Patch patch{at};
            // On a slope or on stairs he may have crossed its cell a little higher or lower.
            for (const float rise : {0.0f, 0.4f, -0.4f}) {
                if (patch.status == Patch::Status::unreached && agenda_.has_stood_in(at + up * rise)) {
                    patch.status =
                        trapped.contains(cell_of(at + up * rise)) ? Patch::Status::trap : Patch::Status::reached;
                }
            }
            report_.ground.push_back(patch);
        }
        for (const course::Shape& shape : world_.layout().shapes) {
            if (shape.solid && shape.kind == course::ShapeKind::box && shape.size.z >= 1 &&
                std::min(shape.size.x, shape.size.y) < report_.patch_size) {
                report_.walls.push_back({shape.at, flat(shape.size), shape.yaw});
            }
        }
        report_.signs.emplace_back("start", atlas_.spots.front().standing.at);
        if (world_.scripts() != nullptr) {
            const objects::Store& store = world_.scripts()->store();
            store.for_each([&](const objects::Object& object) {
                if (!object.prototype->placed.empty()) {
                    report_.signs.emplace_back(object.name, store.world_pose(object).position);
                }
            });
        }
    }

    Quest& quest_;
    Report& report_;
    const course::World& world_;
    Knowledge known_;
    Atlas& atlas_ = known_.atlas;
    const Survey survey_;
    Agenda agenda_;
    std::vector<Witness> witnesses_;
    bool has_way_out_;
    Witness fall_;
    Vec3 fell_from_;
    std::set<Hash> falls_;
    std::set<Index> waited_at_;
    std::vector<Witness> respawns_;
    std::set<Hash> respawn_kinds_;
};

} // namespace

void search_course(Quest& quest) {
    CourseSearch(quest).search();
}

} // namespace tickyard::solve
