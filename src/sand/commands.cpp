#include "sand/commands.h"

#include "core/text.h"
#include "sand/arena/loot.h"
#include "sand/brush.h"
#include "sand/world.h"

#include <fmt/core.h>

namespace tickyard::sand {
namespace {

using objects::CommandCall;

/// A command's words, taken one at a time. A comma counts as a space.
class Words {
public:
    explicit Words(const CommandCall& call) : text_(call.arguments), usage_(call.usage) {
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
    PerkSlot socket() {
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

// Each reads all its words before it changes anything.

bool paint_disc(World& world, const CommandCall& call) {
    Words words(call);
    const Code code = world.materials().named(words.word());
    const Vec2 at = words.point();
    const float radius = words.has_more() ? words.number(0, widest_brush) : 0;
    words.finish();
    paint(world, code, at, radius);
    return true;
}

bool fill(World& world, const CommandCall& call) {
    Words words(call);
    const Code code = world.materials().named(words.word());
    const Cell corner = cell_at(words.point());
    const Cell size = cell_at(words.point());
    words.finish();
    paint(world, code, {corner, corner + size});
    return true;
}

bool explode(World& world, const CommandCall& call) {
    Words words(call);
    const Vec2 at = words.point();
    const float radius = words.has_more() ? words.number(1, widest_blast) : 16;
    words.finish();
    world.explode({at, radius});
    return true;
}

bool crate(World& world, const CommandCall& call) {
    Words words(call);
    const Vec2 at = words.point();
    const Code code = world.materials().named(words.has_more() ? words.word() : "wood");
    words.finish();
    return drop_crate(world, code, at, {12, 12});
}

bool choose_brush(World& world, const CommandCall& call) {
    Words words(call);
    const Code code = world.materials().named(words.word());
    words.finish();
    if (!world.is_sandbox()) {
        throw Error("only a level with no players has a brush");
    }
    world.state.brushes[call.player].material = world.materials()[code].name;
    return true;
}

bool teleport(World& world, const CommandCall& call) {
    Words words(call);
    const Vec2 wanted = words.point();
    words.finish();
    Box& box = player_of(world, call.player).body.box;
    box = {box.area};
    put_near(box, Area::about(wanted, box.area.size()), world.state.atoms);
    return true;
}

bool heal(World& world, const CommandCall& call) {
    Words(call).finish();
    Player& player = player_of(world, call.player);
    player.body = {player.body.box, player.body.most_health, player.body.most_health};
    player.dead_ticks = 0;
    return true;
}

bool move(World& world, const CommandCall& call) {
    Words words(call);
    const PerkSlot from = words.socket();
    const PerkSlot to = words.socket();
    words.finish();
    return !world.is_sandbox() && move_perk(player_of(world, call.player).loadout, from, to, world.design().armoury);
}

bool split(World& world, const CommandCall& call) {
    Words words(call);
    const PerkSlot from = words.socket();
    words.finish();
    return !world.is_sandbox() && split_perk(player_of(world, call.player).loadout, from, world.design().armoury);
}

bool give(World& world, const CommandCall& call) {
    Words words(call);
    const std::string_view name = words.word();
    words.finish();
    return grant(player_of(world, call.player), name, world.design().armoury);
}

bool enemy(World& world, const CommandCall& call) {
    Words words(call);
    const Vec2 at = words.point();
    words.finish();
    world.add_thing({.kind = ThingKind::enemy, .at = at});
    return true;
}

bool go_to_level(World& world, const CommandCall& call) {
    Words words(call);
    const std::size_t level = world.design().level_named(words.word());
    words.finish();
    world.start(level, world.state.random.next(), World::Kit::carried);
    return true;
}

} // namespace

std::vector<objects::Command> commands() {
    constexpr auto play = objects::Command::Use::play;
    return {
        {"paint MATERIAL X Y [RADIUS]", "Replaces one atom, or the atoms of a disc. The material air erases.",
         paint_disc},
        {"fill MATERIAL X Y WIDTH HEIGHT", "Replaces the atoms of a rectangle.", fill},
        {"explode X Y [RADIUS]", "Sets off an explosion, whose radius is 16 unless it is given.", explode},
        {"crate X Y [MATERIAL]", "Drops a rigid crate, which is wooden by default.", crate},
        {"brush MATERIAL", "Chooses what the player's brush paints, in a sandbox.", choose_brush, play},
        {"teleport X Y", "Moves the player to the nearest free place.", teleport},
        {"heal", "Restores the player's health, and ends every status.", heal},
        {"move-perk ABILITY SLOT ABILITY SLOT",
         "Moves a perk from one slot to another. Abilities and slots count from 1.", move, play},
        {"split-perk ABILITY SLOT", "Splits the stack of perks in a slot.", split, play},
        {"give PERK|ABILITY", "Gives the player a perk or an ability.", give},
        {"enemy X Y", "Spawns an enemy.", enemy},
        {"level NAME", "Takes all the players to that level, with what they carry.", go_to_level},
    };
}

} // namespace tickyard::sand
