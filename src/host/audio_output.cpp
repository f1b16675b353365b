#include "host/audio_output.h"

#include "core/platform.h"

#include <fmt/core.h>

#include <utility>

namespace tickyard {
namespace {

constexpr std::chrono::milliseconds shortest_wait{500};
constexpr std::chrono::seconds longest_wait{8};

} // namespace

AudioOutput::~AudioOutput() {
    if (device_ != 0) {
        SDL_CloseAudioDevice(device_);
    }
    if (has_subsystem_) {
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
}

void AudioOutput::open() {
    const auto fill = [](void* mixer, Uint8* bytes, int size) {
        static_cast<Mixer*>(mixer)->mix(
            {reinterpret_cast<float*>(bytes), static_cast<std::size_t>(size) / sizeof(float)});
    };
    const SDL_AudioSpec wanted{.freq = Mixer::rate,
                               .format = AUDIO_F32SYS,
                               .channels = 2,
                               .samples = 512,
                               .callback = fill,
                               .userdata = &mixer_};
    // Starting afresh also finds a sound server that has been started again.
    if (has_subsystem_ && has_played_) {
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
        has_subsystem_ = false;
    }
    has_subsystem_ = has_subsystem_ || SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
    // On Windows, SDL would wait eight seconds for a device to appear.
    const bool is_absent = on_windows && has_subsystem_ && SDL_GetNumAudioDevices(0) == 0;
    device_ = has_subsystem_ && !is_absent ? SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0) : 0;
    if (device_ != 0) {
        SDL_PauseAudioDevice(device_, 0);
        has_played_ = true;
    } else if (!std::exchange(has_complained_, true)) {
        fmt::print(stderr, "tickyard: playing without sound: {}\n", is_absent ? "there is no device" : SDL_GetError());
    }

    const bool lasted = next_try_ && Clock::now() > *next_try_ + longest_wait;
    patience_ = std::clamp<Clock::duration>(lasted ? shortest_wait : 2 * patience_, shortest_wait, longest_wait);
    // A machine that has never had sound is left alone until something is plugged in.
    next_try_ = has_played_ ? std::optional(Clock::now() + patience_) : std::nullopt;
}

void AudioOutput::handle(const SDL_Event& event) {
    if (event.type == SDL_AUDIODEVICEADDED && event.adevice.iscapture == 0 && !next_try_) {
        next_try_ = Clock::now() + shortest_wait;
    }
}

void AudioOutput::stop() {
    if (device_ != 0) {
        SDL_LockAudioDevice(device_);
        mixer_ = {};
        SDL_UnlockAudioDevice(device_);
    }
}

void AudioOutput::play(const Scene& scene, std::span<const Sound> events, bool held) {
    if (device_ != 0 && SDL_GetAudioDeviceStatus(device_) == SDL_AUDIO_STOPPED) {
        SDL_CloseAudioDevice(std::exchange(device_, 0));
    }
    if (device_ == 0 && (!events.empty() || !scene.sounds.empty()) && next_try_ && Clock::now() >= *next_try_) {
        open();
    }
    if (device_ != 0) {
        SDL_LockAudioDevice(device_);
        mixer_.update(scene, muted_ ? std::span<const Sound>() : events, held || muted_);
        SDL_UnlockAudioDevice(device_);
    }
}

} // namespace tickyard
