// Seeded programs that build and change a heap, and yield in every place that Lua allows. Each must give the same
// digest straight, rolled back, loaded from a save, carried across edits, and in stock Lua.
#include "fuzz/random_lua.h"
#include "support/lua_rig.h"
#include "support/seeds.h"

#include <stock_lua.h>

#include <numeric>

namespace tickyard::testing {
namespace {

constexpr int ticks_of_a_program = 24;

std::vector<std::uint64_t> program_seeds(std::uint64_t first) {
    std::vector<std::uint64_t> seeds(static_cast<std::size_t>(seed_count(20)));
    std::iota(seeds.begin(), seeds.end(), first);
    return seeds;
}

std::string digest_in_stock_lua(const std::string& program) {
    StockLua stock;
    stock.run("state = {}");
    stock.run(program);
    return stock.run("for _ = 1, " + std::to_string(ticks_of_a_program) + " do step() end return state.digest");
}

TEST(RandomPrograms, PlayAsInStockLuaThroughRollbacksAndSaves) {
    for (const std::uint64_t seed : program_seeds(0)) {
        SCOPED_TRACE(seed);
        const std::string program = random_lua(seed);
        LuaRig synced(Folder{{"game.lua", program}});
        LuaRig straight(Folder{{"game.lua", program}}, "", {}, false);
        ASSERT_EQ(synced.play(ticks_of_a_program).text("state.digest"), digest_in_stock_lua(program)) << program;
        ASSERT_EQ(straight.play(ticks_of_a_program).run().game().hash(), synced.run().game().hash());
    }
}

TEST(RandomPrograms, PlayOnUnchangedThroughEditsThatChangeNothingTheyDo) {
    for (const std::uint64_t seed : program_seeds(1'000'000)) {
        SCOPED_TRACE(seed);
        const std::string program = random_lua(seed);
        LuaRig game(Folder{{"game.lua", program}}, "", {}, false);
        std::string added;
        for (int tick = 0; tick < ticks_of_a_program; tick += 4) {
            // It moves every line, every function's number and every id.
            added += "function unused" + std::to_string(tick) + "() return { {} } end\nspare = { spare }\n";
            game.play(4).reload({{"game.lua", added + program}});
        }
        ASSERT_EQ(game.text("state.digest"), digest_in_stock_lua(program)) << program;
    }
}

} // namespace
} // namespace tickyard::testing
