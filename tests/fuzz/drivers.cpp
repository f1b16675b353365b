// Targets that drive a game with text: input scripts and the bridge's requests.
#include "core/json.h"
#include "core/text.h"
#include "fuzz/exercise.h"
#include "fuzz/samples.h"
#include "fuzz/target.h"
#include "host/bridge.h"

#include <fmt/core.h>

namespace tickyard::fuzz {
namespace {

constexpr int most_driven_ticks = 16;

/// For each starter's kind, the commands that no example sends.
const std::array<std::vector<std::string>, starter_count> rare_commands{{
    {"teleport 1,2,3 90", "noclip yes", "heal", "restart", "recentre", "spawn stairs", "unspawn last", "fighters 2",
     "targets 1", "engage yes", "correct 1,2", "lua state.score = 3", "tune run=8 gravity=20", "tune reset"},
    {"lua state.score = 3", "lua return 2 ^ #state"},
    {"paint water 30 30 5", "fill sand 10 10 20 5", "explode 40 150 9", "crate 60 60 wood", "enemy 90 100",
     "brush lava", "teleport 50 50", "heal", "level first", "lua state.score = 3"},
    {"walk 300 900", "skip", "hint", "close", "choose 1", "code 1 2", "set apple inventory", "room shed", "look door"},
}};

std::vector<std::string> script_seeds(int /*ticks*/) {
    std::vector<std::string> seeds;
    for (std::size_t choice = 0; choice < sample_names().size(); ++choice) {
        for (const std::string& play : plays_of(choice)) {
            seeds.push_back(input_of(choice, play));
        }
    }
    for (const std::string& block : manual_blocks(".play")) {
        seeds.push_back(input_of(0, block));
    }
    for (std::size_t choice = 0; choice < starter_count; ++choice) {
        std::string script = "seed 7\n0 look 1.5 -2\n+1 point 10 20\n+1 disconnect\n+1 p1 connect\n";
        for (const std::string& command : rare_commands[choice]) {
            script += "+1 send " + command + "\n";
        }
        seeds.push_back(input_of(choice, script));
    }
    return seeds;
}

/// Its `game` and `load` lines are read but not followed, so that no input opens a file.
bool run_script(std::size_t choice, std::string_view text) {
    Diagnostics diagnostics;
    InputScript script = parse_input_script(SourceText("fuzz.play", text, diagnostics), diagnostics);
    const bool taken = diagnostics.errors() == 0;
    // Every event is brought into the few ticks that there are.
    const std::size_t events_a_tick = script.events.size() / most_driven_ticks + 1;
    for (std::size_t index = 0; index < script.events.size(); ++index) {
        script.events[index].timing = InputEvent::Timing::after;
        script.events[index].frames = index > 0 && index % events_a_tick == 0 ? 1 : 0;
    }
    try {
        Run run(sample_game(choice), script.setup, one_thread(), diagnostics);
        run.play_input_script(std::move(script));
        while (!run.over() && run.frames() < most_driven_ticks) {
            run.tick();
        }
        run.finish();
        if (taken && !run.failure()) {
            look_at(run.content(), run.game());
        }
    } catch (const Error& error) {
        diagnostics.error(error, {"fuzz.play"});
    }
    diagnostics.describe();
    return taken;
}

std::vector<std::string> bridge_seeds(int /*ticks*/) {
    std::vector<std::string> seeds;
    for (std::size_t choice = 0; choice < starter_count; ++choice) {
        seeds.push_back(input_of(choice, R"({"do": "save", "slot": "a", "id": [1, {"b": null}]}
{"do": "step", "frames": 2, "input": {"left": [0, 100], "right": [-5.5, 1], "look": [3, -2], "buttons": ["a", "r2"]}}
{"do": "step", "inputs": [{"pointer": [10, 20], "present": true}], "probes": ["finished"]}
{"do": "load", "slot": "a"}
{"do": "probe"}
{"do": "reset"}
{"do": "quit"})"));
        for (const std::string& command : rare_commands[choice]) {
            seeds.push_back(input_of(
                choice, fmt::format(R"({{"do": "step", "frames": 2, "input": {{"commands": ["{}"]}}}})", command)));
        }
        const Value all = sample_game(choice).content->start({})->probe("").value_or(Value());
        for (const auto& [name, value] : *all.as<Value::Map>()) {
            const auto* inner = value.as<Value::Map>();
            const std::string path = inner != nullptr && !inner->empty() ? name + "." + inner->back().first : name;
            seeds.push_back(input_of(choice, fmt::format(R"({{"do": "probe", "probes": ["{}"]}})", path)));
        }
    }
    return seeds;
}

bool names_a_file(std::string_view line) {
    try {
        const Value request = parse_json(line);
        const auto* entries = request.as<Value::Map>();
        return entries != nullptr &&
               std::ranges::any_of(*entries, [](const auto& entry) { return lower_case(entry.first) == "file"; });
    } catch (const Error&) {
        return false;
    }
}

bool run_bridge(std::size_t choice, std::string_view text) {
    Diagnostics diagnostics;
    Run run(sample_game(choice % starter_count), Setup{}, one_thread(), diagnostics);
    run.survive_failures();
    run.stop_after(most_driven_ticks);
    Bridge bridge(run, {64, 64}, {});
    bool taken = true;
    for (const std::string_view line : split(text, '\n')) {
        // It could be any file of the machine's.
        if (names_a_file(line)) {
            continue;
        }
        const std::pair before{run.frames(), run.game().hash()};
        const std::string answer = bridge.answer(line);
        require(answer.find('\n') == std::string::npos, "an answer is one line");
        if (!answer.starts_with(R"({"ok":true)")) {
            taken = false;
            require(run.failure() || before == std::pair{run.frames(), run.game().hash()},
                    "a bad request changes nothing");
        }
    }
    return taken;
}

} // namespace

const Target script_target{"script", Form::text, script_seeds, run_script};
const Target bridge_target{"bridge", Form::text, bridge_seeds, run_bridge};

} // namespace tickyard::fuzz
