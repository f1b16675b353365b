// What a script can ask of the window. None of it is state.
#include "objects/api/api.h"

namespace tickyard::objects {
namespace {

using Request = WindowRequest::Kind;

Data ask_window(ScriptContext& context, Request kind, const Data& player, float value = 0, bool relative = false) {
    constexpr std::size_t most = 100;
    if (context.tick.requests.size() < most) {
        const auto seat = player.is_nil() ? std::nullopt : std::optional(static_cast<int>(player.number()) - 1);
        context.tick.requests.push_back({kind, seat, value, relative});
    }
    return {};
}

Data quit(ScriptContext& context, Arguments arguments) {
    return ask_window(context, Request::quit, arguments[0]);
}

Data full_screen(ScriptContext& context, Arguments arguments) {
    return ask_window(context, Request::full_screen, arguments[1], arguments[0].is_true() ? 1 : 0,
                      arguments[0].is_nil());
}

Data set_volume(ScriptContext& context, Arguments arguments) {
    return ask_window(context, arguments[0].text() == "music" ? Request::music : Request::effects, arguments[2],
                      arguments[1].narrow());
}

Data preferences(ScriptContext& context, Arguments /*arguments*/) {
    const Preferences& chosen = context.preferences;
    return record({{"effects", as_typed(chosen.effects)},
                   {"full_screen", chosen.full_screen},
                   {"music", as_typed(chosen.music)}});
}

} // namespace

Chapter window_chapter() {
    const Field player{"player", Type::whole, {}, "", 1, most_players};
    return {
        "The window",
        {
            {"Quit",
             {player},
             "",
             "Closes the game. Online, it closes it for everyone unless a player is given. A web page starts again.",
             When::playing,
             quit},
            {"FullScreen",
             {{"on", Type::flag}, player},
             "",
             "Fills the screen, or goes back to a window. With no argument it switches.",
             When::playing,
             full_screen},
            {"SetVolume",
             {required("which", Type::text).one_of({"music", "effects"}),
              within(required("volume", Type::number), 0, 1), player},
             "",
             "Sets the player's volume, from 0 to 1, which is kept between runs. Music is a `sound` with no `posori`.",
             When::playing,
             set_volume},
            {"Preferences",
             {},
             "{ music: number, effects: number, full_screen: boolean }",
             "What this player has chosen. It differs between machines, so only `draw` can read it.",
             When::drawing,
             preferences},
        }};
}

} // namespace tickyard::objects
