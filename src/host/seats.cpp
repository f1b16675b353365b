#include "host/seats.h"

#include "core/stored_file.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>

namespace tickyard {
namespace {

/// The file of a player's own bindings for one game.
constexpr StoredFormat controls_format{"controls", 1};

} // namespace

void Seats::adopt(Session& session) {
    const Run& run = session.run();
    const bool same_game = game_file_ == run.loaded().file && game_kind_ == run.loaded().identity.kind;
    game_file_ = run.loaded().file;
    game_kind_ = run.loaded().identity.kind;
    Rebindings own = same_game ? devices_.key_map().rebindings() : Rebindings{};
    try {
        if (const auto kept =
                same_game ? std::nullopt : read_stored_value(session.game_data().controls(), controls_format)) {
            own = from_value<Rebindings>(*kept);
        }
    } catch (const Error& error) {
        session.notices().warn(std::string("The usual controls are in use: ") + error.what());
    }
    devices_.set_key_map(KeyMap::of(run.content().info(), std::move(own)));
    devices_.set_arrows_free(
        std::ranges::count(run.content().controls(run.setup()), Control::Kind::right_stick, &Control::kind) == 0);
    // One that is open stays so through a reload.
    for (std::unique_ptr<Interface>& each : interfaces_) {
        each = same_game && each ? std::move(each) : run.content().info().make_interface();
    }
}

void Seats::update(Session& session, WindowHost& host, const ViewSettings& view, Vec2 mouse) {
    preferences_ = view.preferences;
    screen_ = view.screen;
    lists_targets_ = view.lists_targets;
    mouse_ = mouse;
    if (std::exchange(loads_seen_, session.loads()) != session.loads()) {
        adopt(session);
    }
    if (devices_.wants_player() && session.has_room()) {
        session.add_player();
    }
    places_ = session.seats();
    devices_.set_players(static_cast<int>(places_.size()), session.has_room());
    if (const std::optional<int> player = devices_.take_unplugged()) {
        session.notices().say(fmt::format("Player {}'s pad has been unplugged", *player + 1));
    }
    const bool started = std::exchange(fresh_starts_seen_, session.fresh_starts()) != session.fresh_starts();
    if (interfaces_.front()) {
        if (started) {
            interfaces_.front()->on_fresh_start();
        }
        interfaces_.front()->begin_frame(session.game(), host);
    }
    language_ = host.language();
    if ((session.playback().paused() || (hold_time() && session.online() == nullptr)) &&
        std::ranges::any_of(interfaces_, [](const auto& each) { return each && each->is_open(); })) {
        const std::vector<Input> inputs = take(session.run().game());
        for (std::size_t seat = 0; seat < inputs.size(); ++seat) {
            for (const std::string& command : inputs[seat].commands) {
                session.playback().send(command, seat);
            }
        }
    }
}

void Seats::follow_input_mode(const Game& game) {
    devices_.set_input_mode(game.input_mode(places_[static_cast<std::size_t>(devices_.keyboard_player())]));
}

bool Seats::hold_time() const {
    return std::ranges::any_of(interfaces_, [](const auto& each) { return each && each->holds_time(); });
}

bool Seats::draws_pointer() const {
    const std::unique_ptr<Interface>& own = interfaces_[static_cast<std::size_t>(devices_.keyboard_player())];
    return own && own->draws_pointer();
}

DeviceState Seats::device_state(int player) const {
    DeviceState device_state = devices_.device_state(player);
    device_state.screen = screen_;
    device_state.mouse = mouse_;
    device_state.language = language_;
    device_state.preferences = preferences_;
    device_state.lists_targets = lists_targets_;
    return device_state;
}

std::vector<Input> Seats::take(const Game& game) {
    std::vector<Input> inputs = devices_.take();
    for (std::size_t seat = 0; seat < inputs.size() && interfaces_[seat]; ++seat) {
        interfaces_[seat]->take(game, places_[seat], device_state(static_cast<int>(seat)), inputs[seat]);
    }
    return inputs;
}

void Seats::draw(Scene& scene, const Game& game) const {
    for (std::size_t seat = 0; seat < places_.size() && interfaces_[seat]; ++seat) {
        interfaces_[seat]->draw(scene, game, places_[seat], device_state(static_cast<int>(seat)));
    }
}

bool Seats::close_interface() {
    const std::unique_ptr<Interface>& own = interfaces_[static_cast<std::size_t>(devices_.keyboard_player())];
    return own && own->close();
}

void Seats::rebind(const KeyMap& keys, Session& session) {
    devices_.set_key_map(keys);
    session.attempt(
        [&] { write_stored_value(session.game_data().controls(), controls_format, to_value(keys.rebindings())); });
}

} // namespace tickyard
