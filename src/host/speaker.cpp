#include "host/speaker.h"

#include <fmt/core.h>

#include <utility>

namespace tickyard {

Speaker::~Speaker() {
    if (device_ != 0) {
        SDL_CloseAudioDevice(device_);
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
}

void Speaker::open() {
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
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
        device_ = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
    }
    if (device_ == 0) {
        fmt::print(stderr, "tickyard: playing without sound: {}\n", SDL_GetError());
        return;
    }
    SDL_PauseAudioDevice(device_, 0);
}

void Speaker::play(const Scene& scene, std::span<const Sound> events, bool held) {
    if ((!events.empty() || !scene.sounds.empty()) && !std::exchange(tried_, true)) {
        open();
    }
    if (device_ != 0) {
        SDL_LockAudioDevice(device_);
        mixer_.update(scene, muted_ ? std::span<const Sound>() : events, held || muted_);
        SDL_UnlockAudioDevice(device_);
    }
}

} // namespace tickyard
