#include "net/online/online_run.h"

#include "core/overloaded.h"
#include "core/text.h"
#include "timeline/difference.h"

#include <fmt/chrono.h>

namespace tickyard::net {
namespace {

/// As the game meets it: in the players' own seats, and with its input late by the delay.
InputScript seated_and_delayed(InputScript script, std::span<const int> seats, int delay) {
    int frame = 0;
    for (InputEvent& event : script.events) {
        const std::int64_t due = event.frames + std::int64_t{event.timing == InputEvent::Timing::at ? 0 : frame};
        frame = static_cast<int>(std::clamp<std::int64_t>(due, frame, last_frame));
        event.timing = InputEvent::Timing::at;
        event.frames = frame + (std::holds_alternative<Expectation>(event.action) ? 0 : delay);
        event.player = event.player < std::ssize(seats) ? seats[static_cast<std::size_t>(event.player)] : 0;
    }
    std::ranges::stable_sort(script.events, {}, &InputEvent::frames);
    return script;
}

} // namespace

void check_online_input_script(const InputScript& script, int local_players, Diagnostics& diagnostics) {
    for (const InputEvent& event : script.events) {
        const Place place = script.source.place(event.line);
        if (event.timing == InputEvent::Timing::then) {
            diagnostics.error(place, "'then' cannot be used online, where the latest state is a guess",
                              "give a frame, or +N for so many after the line before");
        } else if (std::holds_alternative<action::Steer>(event.action)) {
            diagnostics.error(place, "'steer' cannot be used online, where the latest state is a guess",
                              "use 'stick left X Y'");
        } else if (event.player >= local_players && !std::holds_alternative<Expectation>(event.action)) {
            diagnostics.error(place,
                              fmt::format("this is for this machine's player {}, and it has {}", event.player + 1,
                                          counted(local_players, "player")),
                              "online a script drives its own machine's players, and --local says how many those are");
        }
    }
}

std::string OnlineRun::side() const {
    return peer_.is_host() ? "host" : fmt::format("guest-{}", peer_.roster().yours);
}

int OnlineRun::play_input_script(InputScript script) {
    InputScript played = seated_and_delayed(script, peer_.seats(), peer_.local_input().delay());
    const int end = played.events.empty() ? 0 : played.events.back().frames + 1;
    run_.play_input_script(std::move(played));
    input_script_.emplace(std::move(script), most_players, std::span<const InputAction>(), ignored_);
    return end;
}

std::string OnlineRun::named_difference(const Desync& desync) const {
    try {
        if (desync.states && variables_of(run_.game()) != nullptr) {
            const auto game_in = [&](const Value& state) { return run_.content().restore(run_.setup(), state); };
            const auto named =
                first_difference_in_variables(*game_in(desync.states->first), *game_in(desync.states->second));
            return named ? printable(*named) : desync.difference;
        }
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): the other side's state need not be one that loads
    }
    return desync.difference;
}

void OnlineRun::report(const Desync& desync) {
    const char* ours = peer_.is_host() ? "host" : "guest";
    const char* theirs = peer_.is_host() ? "guest" : "host";
    std::string hint =
        "the usual cause is state that is kept outside the game, which 'tickyard play GAME --sync-test' finds";
    for (const Message& hidden : run_.game().hidden_state()) {
        hint += "\n" + describe(hidden.place, hidden.text);
    }
    for (const auto& [side, replay] : {std::pair(ours, &desync.our_replay), std::pair(theirs, &desync.their_replay)}) {
        const std::filesystem::path file =
            folder_ / fmt::format("{}-desync-{}-{}-{:%Y%m%d-%H%M%S}.replay", run_.loaded().identity.name, desync.frame,
                                  side, fmt::localtime(std::time(nullptr)));
        try {
            if (!replay->empty()) {
                write_file(file, *replay);
                hint += fmt::format("\nthe {}'s replay: {}", side, display_path(file));
            }
        } catch (const Error& error) {
            hint += fmt::format("\n{}", error.what());
        }
    }
    const std::string difference = named_difference(desync);
    desync_ = Error(fmt::format("desync at tick {}: {}", desync.frame,
                                difference.empty()
                                    ? fmt::format("the hash is not the {}'s, and one of the two states is gone", theirs)
                                    : fmt::format("{} as the {} has it", difference, theirs)),
                    hint);
    run_.diagnostics().error(*desync_, {display_path(run_.loaded().file)});
}

void OnlineRun::update(Seconds now, const std::function<std::vector<Input>()>& live,
                       const std::function<void()>& on_tick) {
    peer_.update(now, [&](int frame) {
        std::vector<Input> inputs = live ? live() : std::vector<Input>();
        if (!input_script_) {
            return inputs;
        }
        input_script_->skip_to(frame, run_.game());
        std::vector<Input> scripted = input_script_->inputs(run_.game());
        add_live(scripted, inputs);
        return scripted;
    });
    for (Peer::GameEvent& news : peer_.take_events()) {
        std::visit(Overloaded{
                       [&](PlayedTick& tick) {
                           run_.follow(std::move(tick));
                           if (on_tick) {
                               on_tick();
                           }
                       },
                       [&](Peer::StateLoaded& arrival) { run_.arrive(*arrival.game, arrival.frame); },
                       [&](Desync& desync) { report(desync); },
                   },
                   news);
    }
}

} // namespace tickyard::net
