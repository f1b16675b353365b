#include "objects/assets/recording.h"

#include "core/text.h"
#include "tickyard/core/error.h"

#include <fmt/core.h>
#include <miniaudio.h>

#include <algorithm>

namespace tickyard::objects {
namespace {

constexpr std::uint64_t most_samples = 100'000'000;

/// Gives 16-bit samples at the file's own rate, mixed to so many channels. With 0 it keeps the file's own.
struct SoundDecoder : ma_decoder {
    SoundDecoder(std::string_view bytes, unsigned channels) : ma_decoder{} {
        const ma_decoder_config config = ma_decoder_config_init(ma_format_s16, channels, 0);
        if (ma_decoder_init_memory(bytes.data(), bytes.size(), &config, this) != MA_SUCCESS) {
            throw Error("it is damaged, or is not Ogg Vorbis, WAV, FLAC or MP3", "export it again as one of those");
        }
    }
    ~SoundDecoder() { ma_decoder_uninit(this); }
    SoundDecoder(const SoundDecoder&) = delete;
    SoundDecoder& operator=(const SoundDecoder&) = delete;
};

/// Stops at the end of the file, at damage, or once it has `samples`.
Clip decode_sound(std::string_view bytes, unsigned channels, std::uint64_t samples) {
    SoundDecoder decoder(bytes, channels);
    Clip clip{static_cast<int>(decoder.outputSampleRate), static_cast<int>(channels), {}};
    std::array<std::int16_t, 8192> block{};
    for (ma_uint64 frames = 1; frames > 0 && clip.samples.size() < samples;) {
        ma_decoder_read_pcm_frames(&decoder, block.data(), block.size() / channels, &frames);
        clip.samples.insert(clip.samples.end(), block.data(), block.data() + frames * channels);
    }
    return clip;
}

} // namespace

bool has_sound_ending(std::string_view name) {
    const std::string lower = lower_case(name);
    return std::ranges::any_of(sound_endings, [&](std::string_view ending) { return lower.ends_with(ending); });
}

Recording::Recording(std::string bytes) : bytes_(std::move(bytes)) {
    SoundDecoder decoder(bytes_, 0);
    ma_uint64 frames = 0;
    ma_decoder_get_length_in_pcm_frames(&decoder, &frames);
    channels_ = std::min(decoder.outputChannels, 2U);
    samples_ = std::min<std::uint64_t>(frames, most_samples + 1) * channels_;
    // A file that was cut short or written as a stream does not state its length.
    if (frames == 0) {
        samples_ = most_samples + 1;
        samples_ = clip()->samples.size();
    }
    if (samples_ > most_samples) {
        throw Error(fmt::format("it has more than {} samples", most_samples), "shorten it, or lower its rate");
    }
}

const std::shared_ptr<const Clip>& Recording::clip() const {
    std::call_once(decoded_, [this] {
        clip_ = std::make_shared<Clip>(decode_sound(bytes_, channels_, samples_));
        std::string().swap(bytes_);
    });
    return clip_;
}

} // namespace tickyard::objects
