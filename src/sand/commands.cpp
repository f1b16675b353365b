#include "sand/commands.h"

#include "core/suggest.h"
#include "core/text.h"
#include "sand/arena/loot.h"
#include "sand/brush.h"
#include "sand/script/sand_stage.h"

#include <fmt/core.h>

namespace tickyard::sand {
namespace {

/// A command's words, taken one at a time. A comma counts as a space.
class Words {
public:
    Words(std::string_view text, std::string_view usage) : text_(text), usage_(usage) {
        std::ranges::replace(text_, ',', ' ');
        rest_ = text_;
    }

    bool has_more() const { return !trimmed(rest_).empty(); }

    std::string_view word() {
        if (!has_more()) {
            fail();
        }
        return take_word(rest_);
    }

    float number(float low, float high) {
        const std::optional<double> value = parse_number(word());
        if (!value) {
            fail();
        }
        if (*value < low || *value > high) {
            throw Error(fmt::format("{} is not from {} to {}", *value, low, high));
        }
        return static_cast<float>(std::clamp(*value, -1e30, 1e30));
    }

    Vec2 point() {
        const float x = number(-largest_side, largest_side);
        return {x, number(-largest_side, largest_side)};
    }

    /// An ability and a slot, from 1. One that cannot be gives a socket that no loadout has.
    Socket socket() {
        const auto place = [&] {
            const float value = number(-infinity, infinity);
            return value >= 1 && value <= 100 && value == std::floor(value) ? static_cast<int>(value) - 1 : -1;
        };
        const int ability = place();
        return {ability, place()};
    }

    void finish() const {
        if (has_more()) {
            fail();
        }
    }

private:
    [[noreturn]] void fail() const { throw Error(fmt::format("write {}", usage_)); }

    std::string text_;
    std::string_view rest_;
    std::string_view usage_;
};

Player& player_of(World& world, std::size_t seat) {
    if (world.is_sandbox()) {
        throw Error("this level has no players");
    }
    return world.state.players[seat];
}

// Each reads all its words before it changes anything. It returns whether it did, or throws an Error to refuse.

bool paint_disc(World& world, std::size_t /*seat*/, Words& words) {
    const Code code = world.materials().named(words.word());
    const Vec2 at = words.point();
    const float radius = words.has_more() ? words.number(0, widest_brush) : 0;
    words.finish();
    paint(world, code, at, radius);
    return true;
}

bool fill(World& world, std::size_t /*seat*/, Words& words) {
    const Code code = world.materials().named(words.word());
    const Cell corner = cell_at(words.point());
    const Cell size = cell_at(words.point());
    words.finish();
    paint(world, code, {corner, corner + size});
    return true;
}

bool explode(World& world, std::size_t /*seat*/, Words& words) {
    const Vec2 at = words.point();
    const float radius = words.has_more() ? words.number(1, widest_blast) : 16;
    words.finish();
    world.explode({at, radius});
    return true;
}

bool crate(World& world, std::size_t /*seat*/, Words& words) {
    const Vec2 at = words.point();
    const Code code = world.materials().named(words.has_more() ? words.word() : "wood");
    words.finish();
    return drop_crate(world, code, at, {12, 12});
}

bool choose_brush(World& world, std::size_t seat, Words& words) {
    const Code code = world.materials().named(words.word());
    words.finish();
    if (!world.is_sandbox()) {
        throw Error("only a level with no players has a brush");
    }
    world.state.brushes[seat].material = world.materials()[code].name;
    return true;
}

bool teleport(World& world, std::size_t seat, Words& words) {
    const Area wanted = Area::about(words.point(), character_size);
    words.finish();
    Box& box = player_of(world, seat).body.box;
    box = {box.area};
    put_near(box, wanted, world.state.atoms);
    return true;
}

bool heal(World& world, std::size_t seat, Words& words) {
    words.finish();
    Player& player = player_of(world, seat);
    player.body = {player.body.box};
    player.dead_ticks = 0;
    return true;
}

bool move(World& world, std::size_t seat, Words& words) {
    const Socket from = words.socket();
    const Socket to = words.socket();
    words.finish();
    return !world.is_sandbox() && move_perk(player_of(world, seat).loadout, from, to, world.design().armoury);
}

bool split(World& world, std::size_t seat, Words& words) {
    const Socket from = words.socket();
    words.finish();
    return !world.is_sandbox() && split_perk(player_of(world, seat).loadout, from, world.design().armoury);
}

bool give(World& world, std::size_t seat, Words& words) {
    const std::string_view name = words.word();
    words.finish();
    return grant(player_of(world, seat), name, world.design().armoury);
}

bool enemy(World& world, std::size_t /*seat*/, Words& words) {
    const Vec2 at = words.point();
    words.finish();
    world.add_thing({.kind = ThingKind::enemy, .at = at});
    return true;
}

bool go_to_level(World& world, std::size_t /*seat*/, Words& words) {
    const std::size_t level = world.design().level_named(words.word());
    words.finish();
    // On a copy, since a script's `init` may fail.
    World next = world;
    next.start(level, next.state.random.next(), World::Kit::carried);
    world = std::move(next);
    return true;
}

struct Command {
    std::string_view name;
    std::string_view usage;
    bool (*run)(World& world, std::size_t seat, Words& words);
    bool for_players = false;
};

constexpr std::array commands{
    Command{"paint", "paint MATERIAL X Y [RADIUS]", paint_disc},
    Command{"fill", "fill MATERIAL X Y WIDTH HEIGHT", fill},
    Command{"explode", "explode X Y [RADIUS]", explode},
    Command{"crate", "crate X Y [MATERIAL]", crate},
    Command{"brush", "brush MATERIAL", choose_brush, true},
    Command{"teleport", "teleport X Y", teleport},
    Command{"heal", "heal", heal},
    Command{"move-perk", "move-perk ABILITY SLOT ABILITY SLOT", move, true},
    Command{"split-perk", "split-perk ABILITY SLOT", split, true},
    Command{"give", "give PERK, or give ABILITY", give},
    Command{"enemy", "enemy X Y", enemy},
    Command{"level", "level NAME", go_to_level},
};

std::string run_console(World& world, std::string_view code, Tick& tick) {
    if (!world.script) {
        throw Error("this level has no script", "add script: FILE.lua, even an empty one");
    }
    return objects::undone_on_error(world, [&] {
        SandStage stage(world);
        return world.script->run_console(code, stage, tick);
    });
}

} // namespace

bool is_for_debugging(std::string_view command) {
    std::string_view rest = command;
    const auto known = std::ranges::find(commands, lower_case(take_word(rest)), &Command::name);
    return known != commands.end() ? !known->for_players : objects::Simulation::console_code(command).has_value();
}

bool obey(World& world, std::size_t seat, const std::string& command, Tick& tick) {
    std::string_view rest = command;
    const std::string name = lower_case(take_word(rest));
    const auto known = std::ranges::find(commands, name, &Command::name);
    Outcome outcome{static_cast<int>(seat), command};
    try {
        if (const std::optional<std::string_view> code = objects::Simulation::console_code(command)) {
            outcome.reason = run_console(world, *code, tick);
        } else if (known != commands.end()) {
            Words words(rest, known->usage);
            outcome.result = known->run(world, seat, words) ? Outcome::Result::done : Outcome::Result::ignored;
        } else if (world.script && world.script->takes_commands()) {
            return false;
        } else {
            throw Error(fmt::format("there is no command '{}'", name), suggest(name, commands));
        }
    } catch (const Error& error) {
        outcome = objects::refusal(outcome.player, command, error);
    }
    tick.outcomes.push_back(std::move(outcome));
    return true;
}

} // namespace tickyard::sand
