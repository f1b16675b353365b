#include "course/debug/pages.h"

#include "core/overloaded.h"
#include "core/point.h"
#include "core/text.h"
#include "course/debug/fight_layers.h"
#include "course/debug/grid_layer.h"
#include "course/debug/layers.h"
#include "sim/probe.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>

namespace tickyard::course {
namespace {

using Kind = DebugItem::Kind;

DebugItem label(std::string text) {
    return {Kind::label, std::move(text)};
}

DebugItem button(std::string_view text, std::string command) {
    return {Kind::button, std::string(text), std::move(command)};
}

DebugItem layer(std::string text, std::string_view name, std::string help) {
    return {.kind = Kind::layer, .label = std::move(text), .command = std::string(name), .help = std::move(help)};
}

/// The given layers, between the collision mesh and the passability grids.
DebugPage layers_page(std::vector<DebugItem> layers) {
    layers.insert(layers.begin(),
                  layer("Collision mesh", collision_layer,
                        "Green is floor, yellow a step that is walked over, red a wall, and blue a ceiling"));
    for (const GridEncoding encoding : {GridEncoding::links, GridEncoding::inner, GridEncoding::bits}) {
        layers.push_back(layer(fmt::format("Passability grid: {}", name_of(encoding)), grid_layer(encoding),
                               "As export --encoding bakes it. Red is closed, and orange is closed from below only"));
    }
    return {"Debug draw", std::move(layers)};
}

DebugItem tunable_item(const Tunable& tunable, const World& world) {
    DebugItem item{.kind = Kind::slider,
                   .label = std::string(tunable.name),
                   .command = fmt::format("tune {}=", tunable.name),
                   .low = tunable.low,
                   .high = tunable.high,
                   .help = std::string(tunable.meaning)};
    const Tuning& tuning = world.tuning();
    std::visit(Overloaded{
                   [&](float Tuning::* member) {
                       // The whole legal range would leave a few pixels for the useful part of it.
                       const float usual =
                           std::max(default_tuning(tuning.profile).*member, world.layout().tuning.*member);
                       item.value = tuning.*member;
                       item.high = tunable.low < 0 ? tunable.high : std::min(tunable.high, 4 * usual);
                   },
                   [&](std::optional<float> Tuning::* member) {
                       const float usual = (world.layout().tuning.*member).value_or(world.course().kill_z({}));
                       item.value = (tuning.*member).value_or(usual);
                       item.low = usual - 50;
                       item.high = usual + 50;
                   },
                   [&](int Tuning::* member) {
                       item.value = static_cast<float>(tuning.*member);
                       item.whole = true;
                   },
                   [&](bool Tuning::* member) {
                       item.kind = Kind::toggle;
                       item.value = tuning.*member ? 1 : 0;
                   },
                   [&](Button Tuning::* member) {
                       item.kind = Kind::choice;
                       item.value = static_cast<float>(tuning.*member);
                       item.options = names_in(names_of(Button{}));
                   },
               },
               tunable.member);
    return item;
}

DebugPage player_page(const World& world, const Player& player) {
    const Body& body = player.body;
    DebugPage page{
        "Player",
        {label(fmt::format("{}, {:.2f} m/s", name_of(body.traversal), body.speed())),
         {Kind::copy, "Place",
          fmt::format("at={} heading={}", point_text(body.visible_feet()), short_number(std::round(body.heading)))},
         {.kind = Kind::toggle,
          .label = "Noclip",
          .command = "noclip ",
          .value = player.noclip ? 1.0f : 0.0f,
          .help = "Fly through everything. Q and E sink and rise; Shift is faster"},
         button("Heal", "heal"),
         button("Restart the level", "restart"),
         label("Teleport to a spawn")}};
    for (const Marker& spawn : world.layout().spawns) {
        page.items.push_back(button(spawn.name, "teleport " + spawn.name));
    }
    return page;
}

DebugPage spawner_page(const World& world) {
    DebugPage page{"Spawner", {label("Put one in front of the player")}};
    for (const std::string_view kind : names_of(PropKind{})) {
        page.items.push_back(button(kind, fmt::format("spawn {}", kind)));
    }
    page.items.insert(page.items.end(),
                      {label(counted(std::ssize(world.state.props), "prop")), button("Remove the last", "unspawn last"),
                       button("Remove all", "unspawn all")});
    return page;
}

DebugPage fighters_page(const World& world) {
    const NpcList& npcs = world.state.npcs;
    const auto targets = std::ranges::count(npcs.all, true, [](const Npc& each) { return each.origin.passive; });
    return {"AI fighters",
            {label(counted(std::ssize(npcs.all) - targets, "fighter") + ". Put more in front of the player"),
             button("1", "fighters 1"),
             button("5", "fighters 5"),
             button("20", "fighters 20"),
             button("100", "fighters 100"),
             button("Clear fighters", "fighters clear"),
             {.kind = Kind::toggle,
              .label = "Engaging",
              .command = "engage ",
              .value = npcs.engaging ? 1.0f : 0.0f,
              .help = "Off, they only follow a script's orders"},
             label(counted(targets, "target")),
             button("Add a target", "targets 1"),
             button("Clear targets", "targets clear")}};
}

DebugPage tunables_page(const World& world) {
    DebugPage page{
        "Tunables",
        {{Kind::copy, "Profile", profile_line(world.tuning())}, button("Back to the layout's values", "tune reset")}};
    for (const Tunable& tunable : tunables()) {
        if (tunable.applies_to(world.tuning().profile)) {
            page.items.push_back(tunable_item(tunable, world));
        }
    }
    return page;
}

} // namespace

std::string profile_line(const Tuning& tuning) {
    std::string line = fmt::format("profile {}", tuning.profile_name());
    for (const Tunable& tunable : tunables()) {
        const std::string value = tunable_text(tunable, tuning);
        if (value != tunable_text(tunable, default_tuning(tuning.profile))) {
            line += fmt::format(" {}={}", tunable.name, value);
        }
    }
    return line;
}

std::vector<DebugPage> playing_pages(const World& world, std::size_t player) {
    const Tunable& distance = *std::ranges::find(tunables(), "camera_distance", &Tunable::name);
    return {
        player_page(world, world.state.players[player]),
        {"Camera", {tunable_item(distance, world), button("Put it behind the player", "recentre")}},
        spawner_page(world),
        fighters_page(world),
        layers_page(
            {layer("Body", body_layer, "What collides, and an arrow of a quarter second's travel"),
             layer("Rays", rays_layer, "The ground ray and the three climbing rays. A red one has hit something"),
             layer("Contacts", contacts_layer, "Where the body touches something, and the normal there"),
             layer("Reach", reach_layer,
                   "Red is the cone of an attack, yellow its reach at any angle, green a grab's and blue a tackle's"),
             layer("Move timeline", move_layer,
                   "The wind-up, the hit and the chain window of the player's move and the target's"),
             layer("Fighters' routes", routes_layer,
                   "Red where there is no way. A ring shows where an idle one engages")}),
        tunables_page(world)};
}

std::vector<DebugPage> flying_pages() {
    return {layers_page({})};
}

} // namespace tickyard::course
