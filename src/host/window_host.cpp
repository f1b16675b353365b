#include "host/window_host.h"

#include "core/os/os.h"
#include "core/stored_file.h"
#include "tickyard/core/fields.h"

#include <SDL.h>
#include <fmt/chrono.h>

namespace tickyard {
namespace {

constexpr StoredFormat settings_format{"settings", 1};

std::string system_language() {
    const std::unique_ptr<SDL_Locale, decltype(&SDL_free)> locales(SDL_GetPreferredLocales(), SDL_free);
    if (!locales || locales->language == nullptr) {
        return {};
    }
    return locales->country != nullptr ? fmt::format("{}_{}", locales->language, locales->country) : locales->language;
}

/// Empty if there is no such file.
std::string time_written(const std::filesystem::path& file) {
    const std::filesystem::file_time_type time = os::write_time(file);
    if (time == std::filesystem::file_time_type::min()) {
        return {};
    }
    const auto second = std::chrono::floor<std::chrono::seconds>(std::chrono::file_clock::to_sys(time));
    return fmt::format("{:%Y-%m-%d %H:%M}", fmt::localtime(std::chrono::system_clock::to_time_t(second)));
}

} // namespace

Settings read_settings(const std::filesystem::path& file) {
    return from_value<Settings>(read_stored_value(file, settings_format).value_or(Value::Map{}));
}

WindowHost::WindowHost(Session& session, std::string language) : session_(session), language_(std::move(language)) {
    session_.attempt([this] { language_ = language_.empty() ? read_settings(settings_file()).language : language_; });
    language_ = language_.empty() ? system_language() : language_;
}

void WindowHost::set_language(const std::string& code) {
    language_ = code;
    session_.attempt([&] { write_stored_value(settings_file(), settings_format, to_value(Settings{code})); });
}

bool WindowHost::is_fresh() const {
    const Run& run = session_.run();
    const Setup& setup = run.setup();
    return is_live() && session_.timeline().cursor() == 0 && !run.displaced() && !run.has_frame_limit() &&
           !setup.level && !setup.spawn && !setup.at;
}

SaveSlot WindowHost::slot(int number) const {
    const LoadedGame& loaded = session_.run().loaded();
    const std::filesystem::path file = session_.game_data().slot(number);
    std::string when = time_written(file);
    try {
        return {when, when.empty() ? nullptr : restore(loaded, read_save(file, loaded.identity, true))};
    } catch (const Error& error) {
        session_.notices().warn(error.what());
        return {std::move(when), nullptr};
    }
}

void WindowHost::load(int slot) {
    if (session_.load(session_.game_data().slot(slot))) {
        session_.playback().set_paused(false);
    }
}

} // namespace tickyard
