#pragma once

#include <functional>
#include <string>
#include <vector>

namespace tickyard::bench {

/// Operations a second, on one thread.
struct Result {
    double ours = 0;
    double peer = 0;
    /// Which of the peer's settings was the fastest.
    std::string peer_name;
};

struct Peer {
    std::string name;
    std::function<void()> work;
};

/// Times the same `operations` done by us and by each setting of a peer. They take turns, so that a busy moment on the
/// machine falls on all alike, and each is given its median. `prepare` comes before each of our turns, and is not
/// timed.
Result race(
    double operations, const std::function<void()>& ours, const std::vector<Peer>& peers,
    const std::function<void()>& prepare = [] {});

/// The same for some ticks of ours, with stock Lua's tick of `lua_tables` as the peer.
Result race_with_lua_tables(int ticks, const std::function<void()>& ours, const std::function<void()>& prepare);

std::function<void()> repeated(int times, std::function<void()> work);

double seconds_for(const std::function<void()>& work);
double median(std::vector<double> values);

/// Keeps the compiler from dropping work whose result is not used.
void keep(float result);

// Each case throws if the two sides' answers differ.
Result rays();
Result occlusion();
Result character();
Result contacts();
Result grid();
Result grid_mesh();
Result sand_falling();
Result sand_falling_on_two();
Result sand_settled();
Result snapshot();
Result crates();
Result bodies_2d();
Result bodies_3d();
Result bodies_at_rest();
Result rollback();
Result lua_tables();
Result lua_idle_grid();
Result lua_classes();
Result lua_garbage();
Result lua_coroutines();
Result lua_restore();
Result stepped_objects();
Result movers();
Result unreachable_goal();
Result horde();
Result at_rest();
Result many_timers();
Result many_tweens();
Result sprite_objects();
Result sprite_canvas();

void print_costs();
void print_crowds();
void print_editing();
void print_examples();
void print_grid_errors();
void print_growth();
void print_reviewing();
void print_rooms();
void print_sand_sizes();
void print_solving();

} // namespace tickyard::bench
