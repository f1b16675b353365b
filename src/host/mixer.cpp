#include "host/mixer.h"

#include "tickyard/core/maths.h"

namespace tickyard {
namespace {

constexpr std::size_t most_events = 48;

/// Of those that go on, the loudest.
constexpr std::size_t most_lasting = 32;

/// The most that a gain changes by in one frame: from nothing to full in 5 ms.
constexpr float ramp = 200.0f / Mixer::rate;

std::array<float, 2> gains_of(const Sound& sound, const Scene& scene) {
    if (!sound.position) {
        return {sound.volume, sound.volume};
    }
    const Vec3 way = *sound.position - scene.listener.value_or(scene.camera.position);
    const float near = 1 - std::min(length(way) / sound.range, 1.0f);
    // Close by, it is in both ears.
    const float side =
        0.8f * dot(way, direction_of(scene.camera.heading - 90)) / std::max(length(way), sound.range / 15);
    const float gain = sound.volume * near * near;
    return {gain * std::min(1 - side, 1.0f), gain * std::min(1 + side, 1.0f)};
}

} // namespace

void Mixer::update(const Scene& scene, std::span<const Sound> events, bool held) {
    std::vector<Sound> lasting = scene.sounds;
    std::ranges::stable_sort(lasting, std::greater(),
                             [&](const Sound& sound) { return std::ranges::max(gains_of(sound, scene)); });
    lasting.resize(std::min(lasting.size(), most_lasting));
    for (Voice& voice : voices_) {
        const auto found = std::ranges::find(lasting, voice.sound.id, &Sound::id);
        if (voice.sound.id != 0 && !voice.dropped && found != lasting.end()) {
            voice.sound = *found;
            lasting.erase(found);
        } else {
            voice.dropped = voice.sound.id != 0;
        }
    }
    for (const std::span<const Sound> sounds : {std::span<const Sound>(lasting), events}) {
        for (const Sound& sound : sounds) {
            if (sound.id != 0 || voices_.size() < most_lasting + most_events) {
                // An event's own start is as it was made; fading it in would blunt it.
                voices_.push_back({.sound = sound,
                                   .at = static_cast<double>(sound.played) * sound.clip->rate,
                                   .gain = sound.id == 0 ? gains_of(sound, scene) : std::array<float, 2>{}});
            }
        }
    }
    for (Voice& voice : voices_) {
        voice.held = held && voice.sound.id != 0;
        voice.wanted = voice.dropped || voice.held ? std::array<float, 2>{} : gains_of(voice.sound, scene);
    }
    // One that has played to its end stays until the scene drops it, or it would start again.
    std::erase_if(voices_, [](const Voice& voice) {
        const bool ended = !voice.sound.loop && voice.at >= voice.frames();
        return voice.dropped ? voice.silent() || ended : voice.sound.id == 0 && ended;
    });
}

void Mixer::add(Voice& voice, std::span<float> samples) {
    const Clip& clip = *voice.sound.clip;
    const auto channels = static_cast<std::size_t>(clip.channels);
    const std::size_t frames = clip.samples.size() / channels;
    const double step = static_cast<double>(voice.sound.pitch) * clip.rate / rate;
    for (std::size_t out = 0; out + 1 < samples.size() && frames > 0 && !(voice.held && voice.silent());
         out += 2, voice.at += step) {
        if (voice.at >= voice.frames() && !voice.sound.loop) {
            return;
        }
        voice.at = voice.at >= voice.frames() ? std::fmod(voice.at, voice.frames()) : voice.at;
        const auto frame = static_cast<std::size_t>(voice.at);
        const auto share = static_cast<float>(voice.at - static_cast<double>(frame));
        for (std::size_t ear = 0; ear < 2; ++ear) {
            const auto sample = [&](std::size_t at) {
                return static_cast<float>(clip.samples[at % frames * channels + ear % channels]) / 32768;
            };
            voice.gain[ear] = approach(voice.gain[ear], voice.wanted[ear], ramp);
            samples[out + ear] += voice.gain[ear] * tickyard::mix(sample(frame), sample(frame + 1), share);
        }
    }
}

void Mixer::mix(std::span<float> samples) {
    std::ranges::fill(samples, 0.0f);
    for (Voice& voice : voices_) {
        add(voice, samples);
    }
    // Untouched up to `knee`, and from there bent so that it never reaches 1.
    constexpr float knee = 0.7f;
    for (float& sample : samples) {
        const float over = std::max(std::abs(sample) - knee, 0.0f);
        sample -= std::copysign(over - over / (1 + over / (1 - knee)), sample);
    }
}

} // namespace tickyard
