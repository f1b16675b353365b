#include "review/level_survey.h"

#include "adventure/view/drawables.h"
#include "core/json.h"
#include "core/transformed.h"
#include "sim/flat.h"
#include "solve/plan.h"
#include "solve/routes/controls.h"
#include "solve/routes/objectives.h"

#include <sodium/utils.h>

namespace tickyard::review {
namespace {

/// A search for routes ends here, if it has not reached every goal by then.
constexpr std::int64_t most_search_ticks = 1'500'000;

constexpr std::size_t largest_picture = 8'000'000;

Value wall_value(const solve::Wall& wall) {
    return Value::List{point_value(wall.at), point_value(in_plane(wall.size)), Value::rounded(wall.yaw)};
}

Value sign_value(const std::string& name, Vec3 at) {
    return Value::List{name, point_value(at)};
}

Value::Map room_plan(const adventure::World& world, const LoadedGame& loaded) {
    const adventure::Room& room = world.room();
    Value::List things;
    for (const adventure::Drawable& each : adventure::drawables_of(world)) {
        if (each.element->can_be_clicked() && !world.is_player(*each.element)) {
            things.emplace_back(Value::List{each.element->id, point_value(in_plane(each.box.corner)),
                                            point_value(in_plane(each.box.size))});
        }
    }
    const auto line_value = [](const adventure::Ground::Border& border) {
        return Value(Value::List{point_value(in_plane(border.from)), point_value(in_plane(border.to))});
    };
    Value::Map plan{{"view", "room"},
                    {"size", point_value(in_plane(room.background.size.value_or(adventure::room_size)))},
                    {"things", std::move(things)},
                    {"borders", transformed(world.story->ground(room).borders(), line_value)}};
    const auto picture = loaded.files->find(typed_path(room.background.picture).generic_string());
    if (picture != loaded.files->end() && picture->second.size <= largest_picture && !room.background.is_sheet) {
        plan.emplace_back("picture", base64_of(picture->second.read()));
    }
    return plan;
}

} // namespace

LevelSurvey::LevelSurvey(const std::filesystem::path& playthrough, int tick, std::string name, GameCache& games,
                         JobPool& jobs)
    : name_(std::move(name)), jobs_(jobs) {
    const Replay tape = open_tape(playthrough);
    loaded_ = games.game_of(tape, tick);
    game_ = game_at(tape, loaded_, tick);
    if (adventure::World::in(*game_) == nullptr) {
        level_ = solve::surveyed_level(*game_, context_.emplace(*loaded_.content, options_, jobs));
    }
    if (level_) {
        to_feet_ =
            level_->footing(*game_, nullptr).feet - level_->projection.to_search(*solve::player_position(*game_));
    }
}

std::vector<solve::Jump> LevelSurvey::solver_jumps(std::map<Hash, solve::Report>& earlier_searches) const {
    // A course is searched by itself, and any other game from its start.
    const bool is_course = solve::walked_course(*game_) != nullptr;
    solve::Options options{.on_progress = [](const solve::Progress& progress) {
        return progress.reached < progress.goals && progress.ticks < most_search_ticks;
    }};
    if (const std::optional<Value> file = game_->probe("level"); is_course && file) {
        options.setup.level = to_text(*file);
    }
    const auto [search, is_new] =
        earlier_searches.try_emplace(hash_bytes(options.setup.level.value_or(""), loaded_.identity.fingerprint));
    try {
        search->second = is_new ? solve::solve(*loaded_.content, options, jobs_) : std::move(search->second);
    } catch (const Error&) {
        return {}; // the level cannot start by itself, or `solve` has something to say about the game
    }
    std::vector<solve::Jump> jumps;
    for (const solve::Finding& goal : search->second.goals) {
        if (goal.reached && goal.route) {
            std::ranges::copy_if(goal.route->jumps, std::back_inserter(jumps),
                                 [&](const solve::Jump& jump) { return is_course || jump.level == name_; });
        }
    }
    return jumps;
}

Value::Map LevelSurvey::plan() const {
    if (const adventure::World* world = adventure::World::in(*game_)) {
        return room_plan(*world, loaded_);
    }
    if (!level_) {
        return {};
    }
    solve::Plan plan = level_->bare_plan();
    plan.cell_size = level_->survey.spacing() * level_->projection.unit;
    plan.ground =
        transformed(level_->survey.floor(), [&](Vec3 at) { return solve::FloorCell{level_->projection.to_world(at)}; });
    const course::World* course = course::World::in(*game_);
    constexpr std::array views{"space", "above", "side"};
    std::vector<float> storeys = solve::storeys_of(plan);
    storeys.erase(storeys.begin());
    return {{"view", views[static_cast<std::size_t>(plan.view)]},
            {"floor_size", Value::rounded(plan.cell_size)},
            {"floor", transformed(plan.ground, [](const solve::FloorCell& cell) { return point_value(cell.at); })},
            {"walls", transformed(plan.walls, wall_value)},
            {"storeys", transformed(storeys, Value::rounded)},
            {"signs", transformed(plan.signs, [](const auto& sign) { return sign_value(sign.first, sign.second); })},
            {"goals", transformed(course != nullptr ? course->layout().goals : std::vector<course::Goal>(),
                                  [](const course::Goal& goal) { return sign_value(goal.name, goal.at); })}};
}

Value point_value(Vec3 point) {
    const auto part = [](float value) { return Value(std::round(static_cast<double>(value) * 100) / 100 + 0.0); };
    return Value::List{part(point.x), part(point.y), part(point.z)};
}

std::string base64_of(std::string_view bytes) {
    std::string text(sodium_base64_encoded_len(bytes.size(), sodium_base64_VARIANT_ORIGINAL), '\0');
    sodium_bin2base64(text.data(), text.size(), reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
                      sodium_base64_VARIANT_ORIGINAL);
    text.pop_back();
    return text;
}

} // namespace tickyard::review
