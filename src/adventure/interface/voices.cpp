#include "adventure/interface/voices.h"

#include <fmt/core.h>

namespace tickyard::adventure {
namespace {

/// Seconds after a voice has ended.
constexpr float breath = 0.35f;

/// In the player's language, or else in the game's own. Null if there is none.
std::shared_ptr<const Clip> voice_of(const World& world, const Speech& speech, const Translator& translate) {
    const auto& voices = world.story->characters.find(speech.who)->second.voices;
    const auto voice = voices.find(speech.text);
    if (voice == voices.end()) {
        return nullptr;
    }
    const auto& files = voice->second.files;
    const auto own = files.find(translate.language().code);
    return world.story->assets.clip(own != files.end() ? own->second : files.at(""));
}

float seconds_of(const Clip& clip) {
    const std::size_t frames =
        clip.stream != nullptr ? clip.stream->frames() : clip.samples.size() / static_cast<std::size_t>(clip.channels);
    return static_cast<float>(frames) / static_cast<float>(clip.rate);
}

float age_of(const World& world, const Speech& speech) {
    return static_cast<float>(world.state.ticks - speech.since.value) / tick_rate;
}

} // namespace

std::vector<std::string> pacing_commands(const World& world, const Translator& translate, float text_speed) {
    std::vector<std::string> commands;
    for (const Speech& speech : world.state.speech) {
        // One in its last tick may have been replaced by the time that the command arrives.
        if (speech.paced.value || speech.ticks_left <= 1) {
            continue;
        }
        const float reading = (age_of(world, speech) + static_cast<float>(speech.ticks_left) / tick_rate) / text_speed;
        if (const std::shared_ptr<const Clip> voice = voice_of(world, speech, translate); voice || text_speed != 1) {
            // A voice is never cut short, and a slow reader has longer still.
            const float seconds = voice ? std::max(seconds_of(*voice) + breath, text_speed < 1 ? reading : 0) : reading;
            commands.push_back(fmt::format("pace {} {:.2f}", speech.who, seconds));
        }
    }
    return commands;
}

void add_voices(Scene& scene, const World& world, const Translator& translate) {
    for (const Speech& speech : world.state.speech) {
        if (std::shared_ptr<const Clip> voice =
                is_heard(world, speech) ? voice_of(world, speech, translate) : nullptr) {
            scene.sounds.push_back({.id = hash_bytes(speech.who + speech.text, static_cast<Hash>(speech.since.value)),
                                    .clip = std::move(voice),
                                    // A frame may come several ticks late, and must not cut off a voice's start.
                                    .played = std::max(age_of(world, speech) - 0.3f, 0.0f),
                                    .is_effect = true});
        }
    }
}

} // namespace tickyard::adventure
