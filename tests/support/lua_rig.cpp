#include "support/lua_rig.h"

#include "adventure/adventure.h"
#include "core/disk.h"
#include "core/json.h"
#include "objects/objects.h"
#include "sand/sand.h"
#include "sim/campaign.h"
#include "support/playtest.h"
#include "timeline/save.h"

namespace tickyard::testing {

LoadedGame loaded(const Folder& files, Diagnostics& diagnostics) {
    MemoryFiles folder(files);
    Hash fingerprint = 0;
    for (const auto& [name, bytes] : files) {
        fingerprint = hash_bytes(bytes, fingerprint);
    }
    const auto load = [&](const std::string& path, const Place& /*named_at*/) -> std::shared_ptr<const Content> {
        if (path.ends_with(".yaml")) {
            return (adventure::kind().recognises(files.at(path)) ? adventure::kind().load
                                                                 : sand::kind().load)(folder, path, diagnostics);
        }
        return path.ends_with(".lua") ? objects::kind().load(folder, path, diagnostics)
                                      : course::load_course(folder, path, diagnostics);
    };
    const std::string first =
        files.contains("game.layout") ? "game.layout" : (files.contains("game.yaml") ? "game.yaml" : "game.lua");
    return {load_campaign(first, load), {"game", "game", "Game", fingerprint}, first, {}};
}

LuaRig::LuaRig(const Folder& files, const std::string& script, const Setup& setup, bool sync) {
    LoadedGame game = loaded(files, diagnostics_);
    if (!game.content) {
        throw std::runtime_error(diagnostics_.describe());
    }
    run_ = std::make_unique<Run>(std::move(game), setup, jobs_, diagnostics_);
    run_->play_input_script(script_of(script));
    run_->survive_failures();
    if (sync) {
        run_->test_sync();
    }
}

std::string LuaRig::complaints(int ticks) {
    for (int tick = 0; tick < ticks && !run_->stopped(); ++tick) {
        run_->tick();
        if (run_->failure()) {
            diagnostics_.error(*run_->failure(), {});
            break;
        }
    }
    return std::exchange(diagnostics_, {}).describe();
}

LuaRig& LuaRig::play(int ticks) {
    EXPECT_EQ(complaints(ticks), "");
    return *this;
}

std::string LuaRig::ask(const std::string& code) {
    return send(*this, "lua " + code).reason;
}

std::string LuaRig::text(const std::string& path) const {
    const std::optional<Value> value = run_->game().probe(path);
    return value ? to_text(*value) : "missing";
}

double LuaRig::operator[](const std::string& path) const {
    const std::optional<Value> value = run_->game().probe(path);
    EXPECT_TRUE(value && value->is_number()) << path;
    return value.value_or(Value()).number();
}

void LuaRig::reload(const Folder& files) {
    LoadedGame game = loaded(files, diagnostics_);
    ASSERT_TRUE(game.content) << diagnostics_.describe();
    run_->reload(std::move(game), *run_->game().clone());
}

Scene LuaRig::scene() const {
    Scene seen;
    run_->game().view(seen, {});
    return seen;
}

std::string complaints_of(const Folder& files) {
    Diagnostics diagnostics;
    if (!loaded(files, diagnostics).content) {
        return diagnostics.describe();
    }
    try {
        LuaRig rig(files, "", {}, false);
        std::string said = rig.complaints(2);
        rig.scene();
        return said;
    } catch (const Error& error) {
        diagnostics.error(error, {});
        return diagnostics.describe();
    }
}

std::string evaluated(const std::string& code) {
    return LuaRig(Folder{{"game.lua", ""}}, "", {}, false).ask(code);
}

std::unique_ptr<Game> fixture_played_on(const std::string& game, const std::string& save, int ticks) {
    const std::string folder = TICKYARD_SOURCE "/tests/fixtures/";
    Diagnostics diagnostics;
    std::unique_ptr<Game> old =
        restore(loaded({{"game.yaml", read_file(folder + game)}}, diagnostics), read_save(folder + save));
    JobPool jobs(1);
    for (int step = 0; step < ticks; ++step) {
        Tick tick{jobs};
        old->step({}, tick);
    }
    return old;
}

} // namespace tickyard::testing
