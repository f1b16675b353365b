#include "host/preferences.h"

#include "core/platform.h"
#include "core/stored_file.h"
#include "tickyard/core/fields.h"

namespace tickyard {
namespace {

constexpr StoredFormat preferences_format{"options", 1};

/// To the nearest percent, so that steps up and down come back to the same value.
float tidy_volume(float volume) {
    return std::round(std::clamp(volume, 0.0f, 1.0f) * 100) / 100;
}

float tidy_speed(float speed) {
    return std::clamp(speed, 0.5f, 2.0f);
}

} // namespace

Preferences read_preferences(const std::filesystem::path& file) {
    const auto read = from_value<Preferences>(read_stored_value(file, preferences_format).value_or(Value::Map{}));
    return {tidy_volume(read.music), tidy_volume(read.effects), read.full_screen, tidy_speed(read.text_speed)};
}

Preferences changed_by(Preferences preferences, const WindowRequest& request) {
    using Kind = WindowRequest::Kind;
    if (request.kind == Kind::full_screen) {
        preferences.full_screen = request.relative ? !preferences.full_screen : request.value != 0;
    } else if (request.kind == Kind::music || request.kind == Kind::effects) {
        float& volume = request.kind == Kind::music ? preferences.music : preferences.effects;
        volume = tidy_volume(request.value + (request.relative ? volume : 0));
    } else if (request.kind == Kind::text_speed) {
        preferences.text_speed = tidy_speed(request.value + (request.relative ? preferences.text_speed : 0));
    }
    return preferences;
}

void apply_volumes(const Preferences& preferences, Scene& scene, std::span<Sound> events) {
    for (Sound& sound : scene.sounds) {
        sound.volume *= sound.position || sound.is_effect ? preferences.effects : preferences.music;
    }
    for (Sound& sound : events) {
        sound.volume *= preferences.effects;
    }
}

void PreferencesSync::update(Session& session, const Window& window, std::span<const WindowRequest> requests) {
    if (const bool full = window.is_full_screen(); std::exchange(seen_full_screen_, full) != full) {
        now_.full_screen = full;
    }
    const bool was_full = now_.full_screen;
    if (std::filesystem::path file = session.game_data().preferences(); file != file_) {
        file_ = std::move(file);
        now_ = {};
        session.attempt([this] { now_ = read_preferences(file_); });
        // A page may fill the screen only in answer to a click or a key.
        now_.full_screen = was_full || (now_.full_screen && !in_browser);
        written_ = now_;
    }
    for (const WindowRequest& request : requests) {
        now_ = changed_by(now_, request);
    }
    if (now_.full_screen != was_full) {
        window.set_full_screen(now_.full_screen);
    }
    // What a test or an input script chooses is not the user's choice.
    if (std::exchange(written_, now_) != now_ && !session.run().has_input_script()) {
        session.attempt([this] { write_stored_value(file_, preferences_format, to_value(now_)); });
    }
}

} // namespace tickyard
