// One function a command. Each returns the exit status, or throws an Error.
#pragma once

#include "app/library.h"
#include "core/outputs.h"
#include "net/relay/web_sockets.h"
#include "render/gl.h"
#include "review/questions.h"
#include "tickyard/geometry/grid.h"
#include "timeline/expectation.h"

namespace tickyard {

class Run;

/// `Identity::kind` of a game in C++.
inline constexpr std::string_view own_kind = "program";

/// The one game of a program: either a user's own in C++, or one that was exported.
struct OwnGame {
    std::string name;
    /// What is typed to run the program.
    std::string command;
    /// Of the user's C++. An exported game has none, and meets the same files online wherever those are played.
    std::optional<std::string> version;
    /// A release has no tests and no search, which would give its secrets away.
    bool for_players = false;
};

struct PlayOptions {
    std::optional<OwnGame> own;
    std::string game;
    bool fly = false;
    bool headless = false;
    bool json = false;
    std::optional<int> frames;
    std::string script;
    std::string screenshot;
    Size size;
    std::string trace;
    std::vector<std::string> watch;
    std::string record;
    std::string replay;
    std::string save;
    std::string load;
    std::string language;
    std::string review;
    bool any_game = false;
    bool sync_test = false;
    bool profile = false;
    bool bridge = false;
    std::optional<net::Address> referee;

    std::optional<std::string> spawn;
    std::optional<Vec3> at;
    std::optional<std::string> level;
    std::optional<int> players;
    std::optional<std::uint64_t> seed;
};

int play(const PlayOptions& options, const Loader& loader);

/// Shows the examples and the recent games in a window, and plays those that are chosen.
int launch(Size size, const Loader& loader);

/// `--listen` and `--port`.
struct ListenOptions {
    std::optional<std::string> host;
    std::optional<std::uint16_t> port;

    bool is_given() const { return host || port; }
    net::Address address(std::uint16_t usual_port) const {
        return {host.value_or(net::Address{}.host), port.value_or(usual_port)};
    }
};

struct OnlineOptions {
    static constexpr std::uint16_t usual_port = 7777;

    PlayOptions play;
    bool hosting = false;
    ListenOptions listen;
    std::optional<int> start_with;
    /// For a guest with no relay.
    net::Address host;
    bool has_spare_address = false;
    std::optional<net::WebAddress> relay;
    std::string relay_url;
    std::optional<std::string> code;
    std::optional<int> local;
    bool spectate = false;
    std::optional<int> input_delay;
    std::optional<float> lag;
    std::optional<float> jitter;
    std::optional<float> loss;
};

int play_online(const OnlineOptions& options, const Loader& loader);

struct RelayOptions {
    static constexpr std::uint16_t usual_port = 7778;

    ListenOptions listen;
    std::optional<int> rooms;
    std::optional<int> kilobytes;
    std::optional<float> seconds;
    bool json = false;
};

int relay(const RelayOptions& options);

struct CollectOptions {
    static constexpr std::uint16_t usual_port = 7779;

    std::string folder;
    std::string page;
    ListenOptions listen;
    std::optional<int> replay_megabytes;
    std::optional<int> disk_megabytes;
    std::optional<int> kilobytes;
    std::optional<int> arrivals;
    std::optional<float> seconds;
};

int collect(const CollectOptions& options);

/// One machine's share of some work.
struct Shard {
    /// This one, counting from 1, of so many.
    std::size_t number = 1;
    std::size_t count = 1;

    bool has(std::size_t index) const { return index % count == number - 1; }
};

struct TestOptions {
    std::vector<std::string> paths;
    std::string junit;
    std::string out = "test-failures";
    Shard shard;
    std::optional<int> jobs;
    bool sync_test = false;
};

int test(const TestOptions& options, const Loader& loader);

int check(const std::vector<std::string>& games, bool json, const Loader& loader);

struct SolveOptions {
    std::string game;
    std::string out = "solved";
    bool json = false;
    std::optional<std::int64_t> budget;
    std::optional<Expectation> until;
    std::optional<Expectation> never;
    std::optional<Expectation> as_long_as;
    std::optional<std::string> maximise;
    std::optional<std::string> against;
    std::optional<int> jobs;
    std::optional<std::string> spawn;
    std::optional<std::string> level;
    std::optional<std::uint64_t> seed;
};

int solve_game(const SolveOptions& given, const Loader& loader);

struct ReviewOptions {
    std::vector<std::string> paths;
    std::string out = "review";
    bool json = false;
    review::Questions questions;
    std::string against;
    Shard shard;
    std::optional<int> jobs;
};

int review_replays(const ReviewOptions& options, const Loader& loader);

struct ExportOptions {
    std::string game;
    std::string out;
    std::optional<std::string> level;
    GridEncoding encoding = GridEncoding::mesh;
    std::optional<float> cell;
    std::string relay;
    std::string feedback;
    bool release = false;
};

/// By the ending of its name. Nothing if `export` writes no such file.
std::optional<OutputKind> kind_of_export(const std::string& file);

/// The folder of the runtime that pages are made from. Throws an Error if it is not there.
std::filesystem::path web_runtime();

int export_game(const ExportOptions& options, const Loader& loader);

struct PlaygroundOptions {
    std::string out;
    /// With none, the examples.
    std::vector<std::string> games;
    std::string relay;
};

int export_playground(const PlaygroundOptions& options, const Loader& loader);

struct RefereeOptions {
    std::string grid;
    std::string moves;
    std::string plan;
    std::optional<net::Address> listen;
    std::optional<float> max_speed;
    std::optional<float> seconds;
    bool json = false;
};

int referee(const RefereeOptions& options);

/// A referee measures speed by its own clock, so with no window to keep time the run is slowed to real time.
void submit_to_referee(Run& run, const net::Address& address, bool keep_time);

/// As YAML to add to `locale.yaml`. With no language, for all that the game lists.
int list_untranslated(const std::string& game, const std::string& language, const Loader& loader);

/// The JSON Schema of each YAML format, by its name.
std::map<std::string, std::string_view> schemas();

/// `kind` is `course`, `objects`, `sand` or `adventure`.
int make_project(const std::string& kind, const std::filesystem::path& folder);

} // namespace tickyard
