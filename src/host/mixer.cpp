#include "host/mixer.h"

#include "assets/recording.h"
#include "tickyard/core/maths.h"

#include <miniaudio.h>

namespace tickyard {
namespace {

constexpr std::size_t most_events = 48;

/// Of those that go on, the loudest.
constexpr std::size_t most_lasting = 32;

/// The most that a gain changes by in one frame: from nothing to full in 5 ms.
constexpr float ramp = 200.0f / Mixer::rate;

/// In frames of a clip a second. The resampler reads every one of them.
constexpr float fastest = 100.0f * Mixer::rate;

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

std::size_t frames_of(const Clip& clip) {
    return clip.stream != nullptr ? clip.stream->frames()
                                  : clip.samples.size() / static_cast<std::size_t>(clip.channels);
}

std::size_t first_frame(const Sound& sound) {
    const auto frames = static_cast<double>(frames_of(*sound.clip));
    const double played = std::max(static_cast<double>(sound.played) * sound.clip->rate, 0.0);
    return static_cast<std::size_t>(sound.loop && frames > 0 ? std::fmod(played, frames) : std::min(played, frames));
}

} // namespace

/// Turns a clip's rate, times its pitch, into the mixer's. It has no low-pass filter, which would click as a pitch
/// moves.
struct Mixer::Resampler : ma_linear_resampler {
    explicit Resampler(const Clip& clip) : ma_linear_resampler{} {
        ma_linear_resampler_config wanted =
            ma_linear_resampler_config_init(ma_format_s16, static_cast<ma_uint32>(clip.channels), rate, rate);
        wanted.lpfOrder = 0;
        if (ma_linear_resampler_init(&wanted, nullptr, this) != MA_SUCCESS) {
            throw std::bad_alloc();
        }
    }
    ~Resampler() { ma_linear_resampler_uninit(this, nullptr); }
    Resampler(const Resampler&) = delete;
    Resampler& operator=(const Resampler&) = delete;
};

void Mixer::update(const Scene& scene, std::span<const Sound> events, bool held) {
    std::vector<Sound> lasting = scene.sounds;
    std::ranges::stable_sort(lasting, std::greater(),
                             [&](const Sound& sound) { return std::ranges::max(gains_of(sound, scene)); });
    lasting.resize(std::min(lasting.size(), most_lasting));
    for (Voice& voice : voices_) {
        const auto found = std::ranges::find(lasting, voice.sound.id, &Sound::id);
        if (voice.sound.id != 0 && !voice.dropped && found != lasting.end()) {
            // An edit can give a sound another clip while it plays.
            if (voice.sound.clip != found->clip) {
                voice.stream.reset();
            }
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
                                   .at = first_frame(sound),
                                   .gain = sound.id == 0 ? gains_of(sound, scene) : std::array<float, 2>{}});
            }
        }
    }
    for (Voice& voice : voices_) {
        const Clip& clip = *voice.sound.clip;
        if (clip.stream != nullptr && !voice.stream) {
            voice.stream = std::make_shared<RecordingStream>(*clip.stream);
        }
        if (!voice.resampler || static_cast<int>(voice.resampler->config.channels) != clip.channels) {
            voice.resampler = std::make_shared<Resampler>(clip);
        }
        const float speed = std::clamp(voice.sound.pitch * static_cast<float>(clip.rate), 1.0f, fastest);
        ma_linear_resampler_set_rate(voice.resampler.get(), static_cast<ma_uint32>(speed), rate);
        voice.held = held && voice.sound.id != 0;
        voice.wanted = voice.dropped || voice.held ? std::array<float, 2>{} : gains_of(voice.sound, scene);
    }
    // One that has played to its end stays until the scene drops it, or it would start again.
    std::erase_if(voices_, [](const Voice& voice) {
        const bool ended = !voice.sound.loop && voice.at >= frames_of(*voice.sound.clip);
        return voice.dropped ? voice.silent() || ended : voice.sound.id == 0 && ended;
    });
}

std::span<const std::int16_t> Mixer::Voice::ahead() const {
    if (at >= frames_of(*sound.clip)) {
        return {};
    }
    return stream ? stream->from(at)
                  : std::span(sound.clip->samples).subspan(at * static_cast<std::size_t>(sound.clip->channels));
}

void Mixer::add(Voice& voice, std::span<float> samples) {
    const Clip& clip = *voice.sound.clip;
    const auto channels = static_cast<std::size_t>(clip.channels);
    std::array<std::int16_t, 256> block{};
    while (samples.size() >= 2 && !(voice.held && voice.silent())) {
        std::span<const std::int16_t> ahead = voice.ahead();
        if (ahead.empty() && voice.sound.loop) {
            voice.at = 0;
            ahead = voice.ahead();
        }
        if (ahead.empty()) {
            // A stream may be shorter than it claims.
            voice.at = frames_of(clip);
            return;
        }
        ma_uint64 read = ahead.size() / channels;
        ma_uint64 made = std::min(samples.size(), block.size()) / 2;
        ma_linear_resampler_process_pcm_frames(voice.resampler.get(), ahead.data(), &read, block.data(), &made);
        voice.at += static_cast<std::size_t>(read);
        for (std::size_t frame = 0; frame < made; ++frame, samples = samples.subspan(2)) {
            for (std::size_t ear = 0; ear < 2; ++ear) {
                voice.gain[ear] = approach(voice.gain[ear], voice.wanted[ear], ramp);
                samples[ear] += voice.gain[ear] * static_cast<float>(block[frame * channels + ear % channels]) / 32768;
            }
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
