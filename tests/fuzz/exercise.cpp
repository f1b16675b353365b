#include "fuzz/exercise.h"

#include "support/random_input.h"

namespace tickyard::fuzz {
namespace {

std::vector<std::string> look_into(const Inspectable& game) {
    std::vector<std::string> layers;
    for (const DebugPage& page : game.debug_pages(0)) {
        for (const DebugItem& item : page.items) {
            if (item.kind == DebugItem::Kind::layer) {
                layers.push_back(item.command);
            }
        }
    }
    if (const std::vector<InspectorEntry> things = game.things(); !things.empty()) {
        game.details(things.back().id);
    }
    game.pick(game.position(0).value_or(Vec3{}) + Vec3{0, 0, 1}, {0, 0, -1});
    game.probes_to_expect();
    return layers;
}

} // namespace

JobPool& one_thread() {
    static JobPool jobs(1);
    return jobs;
}

void require(bool condition, const std::string& promise) {
    if (!condition) {
        throw std::logic_error("broken promise: " + promise);
    }
}

void look_at(const Content& content, const Game& game) {
    game.probe("");
    game.summary();
    Viewer viewer;
    // Layers are slow to make, so only some states get one.
    if (const Hash hash = game.hash(); game.inspectable() != nullptr && hash % 4 == 0) {
        if (const std::vector<std::string> layers = look_into(*game.inspectable()); !layers.empty()) {
            viewer.layers = {layers[hash / 4 % layers.size()]};
        }
    }
    Scene scene;
    game.view(scene, viewer);
    if (const std::unique_ptr<Interface> interface = content.info().make_interface()) {
        Input input;
        interface->take(game, 0, {}, input);
        interface->draw(scene, game, 0, {});
    }
}

void exercise(const Content& content, Game& game, int players, std::uint64_t seed) {
    constexpr int ticks = 4;
    testing::RandomInput random(seed);
    Tick tick{one_thread()};
    std::vector<Input> inputs(static_cast<std::size_t>(players));
    for (int count = 0; count < ticks; ++count) {
        for (Input& input : inputs) {
            // A player holds still for many ticks, and there are only a few.
            for (int skipped = 0; skipped < 10; ++skipped) {
                input = random.next();
            }
        }
        game.step(inputs, tick);
    }
    look_at(content, game);
}

} // namespace tickyard::fuzz
