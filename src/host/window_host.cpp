#include "host/window_host.h"

#include "core/stored_file.h"
#include "host/keepsake.h"
#include "tickyard/core/fields.h"

#include <SDL.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <ctime>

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
    struct stat status{};
    if (stat(file.c_str(), &status) != 0) {
        return {};
    }
    std::tm local{};
    localtime_r(&status.st_mtime, &local);
    std::array<char, 32> text{};
    return {text.data(), std::strftime(text.data(), text.size(), "%Y-%m-%d %H:%M", &local)};
}

} // namespace

Settings read_settings(const std::filesystem::path& file) {
    return from_value<Settings>(read_stored_value(file, settings_format).value_or(Value::Map{}));
}

WindowHost::WindowHost(Session& session, std::string language) : session_(session), language_(std::move(language)) {
    try {
        language_ = language_.empty() ? read_settings(settings_file()).language : language_;
    } catch (const Error& error) {
        session_.notices().warn(error.what());
    }
    language_ = language_.empty() ? system_language() : language_;
}

void WindowHost::set_language(const std::string& code) {
    language_ = code;
    try {
        write_stored_value(settings_file(), settings_format, to_value(Settings{code}));
    } catch (const Error& error) {
        session_.notices().warn(error.what());
    }
}

bool WindowHost::is_fresh() const {
    const Run& run = session_.run();
    const Setup& setup = run.setup();
    return is_live() && session_.timeline().cursor() == 0 && !run.displaced() && !run.has_frame_limit() &&
           !setup.level && !setup.spawn && !setup.at;
}

std::filesystem::path WindowHost::slot_file(int number) const {
    return session_.data_folder() / "saves" /
           fmt::format("{}-slot-{}.save", private_name(session_.run().loaded()), number);
}

/// A game that has been moved or renamed finds the saves from where it was, until it has its own.
std::filesystem::path WindowHost::slot_to_read(int number) const {
    std::filesystem::path own = slot_file(number);
    std::error_code ignored;
    if (std::filesystem::exists(own, ignored)) {
        return own;
    }
    const Identity& game = session_.run().loaded().identity;
    std::optional<std::filesystem::directory_entry> newest;
    for (const auto& entry : std::filesystem::directory_iterator(own.parent_path(), ignored)) {
        if (!entry.path().string().ends_with(fmt::format("-slot-{}.save", number)) ||
            (newest && entry.last_write_time(ignored) < newest->last_write_time(ignored))) {
            continue;
        }
        try {
            const Identity other = read_save(entry.path()).identity;
            const bool same =
                other.title == game.title && (other.name == game.name || other.fingerprint == game.fingerprint);
            newest = same ? entry : newest;
        } catch (const Error&) {
            continue; // its own game reports it
        }
    }
    return newest ? newest->path() : own;
}

Slot WindowHost::slot(int number) const {
    const LoadedGame& loaded = session_.run().loaded();
    const std::filesystem::path file = slot_to_read(number);
    std::string when = time_written(file);
    try {
        return {when, when.empty() ? nullptr : restore(loaded, read_save(file, loaded.identity, true))};
    } catch (const Error& error) {
        session_.notices().warn(error.what());
        return {std::move(when), nullptr};
    }
}

void WindowHost::load(int slot) {
    if (session_.load(slot_to_read(slot))) {
        session_.playback().set_paused(false);
    }
}

} // namespace tickyard
