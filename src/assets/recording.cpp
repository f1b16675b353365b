#include "assets/recording.h"

#include "core/text.h"
#include "tickyard/core/error.h"

#include <fmt/core.h>
#include <miniaudio.h>

#include <algorithm>
#include <span>

namespace tickyard {

/// Gives 16-bit samples at the file's own rate, mixed to so many channels. With 0 it keeps the file's own.
/// An MP3 has no index, so a seek decodes all that comes before. With `seek_points` it is quick, but not exact.
struct SoundDecoder : ma_decoder {
    SoundDecoder(std::string_view bytes, unsigned channels, unsigned seek_points = 0) : ma_decoder{} {
        ma_decoder_config config = ma_decoder_config_init(ma_format_s16, channels, 0);
        config.seekPointCount = seek_points;
        if (ma_decoder_init_memory(bytes.data(), bytes.size(), &config, this) != MA_SUCCESS) {
            throw Error(
                "it is damaged, or is not Ogg Vorbis, WAV, FLAC or MP3",
                "export it again as one of those. An .ogg file can also hold Opus, which Tickyard does not read");
        }
    }
    ~SoundDecoder() { ma_decoder_uninit(this); }
    SoundDecoder(const SoundDecoder&) = delete;
    SoundDecoder& operator=(const SoundDecoder&) = delete;

    /// The next few samples, which last until the next call. None at the end of the file, or at damage.
    std::span<const std::int16_t> read() {
        ma_uint64 frames = 0;
        ma_decoder_read_pcm_frames(this, block.data(), block.size() / outputChannels, &frames);
        return {block.data(), static_cast<std::size_t>(frames * outputChannels)};
    }

    std::array<std::int16_t, 8192> block{};
};

namespace {

constexpr std::uint64_t most_samples = 100'000'000;
constexpr std::size_t frames_a_seek_point = 100'000;

/// Stops once there are too many.
std::uint64_t count_samples(std::string_view bytes, unsigned channels) {
    SoundDecoder decoder(bytes, channels);
    std::uint64_t count = 0;
    for (std::size_t more = 1; more > 0 && count <= most_samples; count += more) {
        more = decoder.read().size();
    }
    return count;
}

} // namespace

bool has_sound_ending(std::string_view name) {
    const std::string lower = lower_case(name);
    return std::ranges::any_of(sound_endings, [&](std::string_view ending) { return lower.ends_with(ending); });
}

Recording::Recording(std::string bytes) : bytes_(std::move(bytes)) {
    SoundDecoder decoder(bytes_, 0);
    // stb_vorbis decodes these to noise.
    if (decoder.outputChannels == 6 && bytes_.starts_with("OggS")) {
        throw Error("it is an Ogg file in 5.1 surround", "export it in stereo");
    }
    if (static_cast<int>(decoder.outputSampleRate) <= 0) {
        throw Error("it is damaged: it states no usable sample rate", "export it again");
    }
    ma_uint64 frames = 0;
    ma_decoder_get_length_in_pcm_frames(&decoder, &frames);
    rate_ = static_cast<int>(decoder.outputSampleRate);
    channels_ = std::min(decoder.outputChannels, 2U);
    samples_ = std::min<std::uint64_t>(frames, most_samples + 1) * channels_;
    // A file that was cut short or written to a pipe states no length, or the greatest that it can.
    if (samples_ == 0 || samples_ > most_samples) {
        samples_ = count_samples(bytes_, channels_);
    }
    if (samples_ > most_samples) {
        throw Error(fmt::format("it has more than {} samples", most_samples), "shorten it, or lower its rate");
    }
}

const std::shared_ptr<const Clip>& Recording::clip() const {
    std::call_once(decoded_, [this] {
        Clip clip{rate_, static_cast<int>(channels_)};
        if (is_long()) {
            clip.stream = this;
            clip_ = std::make_shared<Clip>(std::move(clip));
            return;
        }
        SoundDecoder decoder(bytes_, channels_);
        for (auto more = decoder.read(); !more.empty() && clip.samples.size() < samples_; more = decoder.read()) {
            clip.samples.insert(clip.samples.end(), more.begin(), more.end());
        }
        clip_ = std::make_shared<Clip>(std::move(clip));
        std::string().swap(bytes_);
    });
    return clip_;
}

RecordingStream::RecordingStream(const Recording& recording)
    : recording_(recording),
      decoder_(std::make_unique<SoundDecoder>(recording.bytes_, recording.channels_,
                                              static_cast<unsigned>(recording.frames() / frames_a_seek_point))) {}

RecordingStream::~RecordingStream() = default;

std::span<const std::int16_t> RecordingStream::from(std::size_t frame) {
    const std::size_t channels = recording_.channels_;
    const std::size_t next = first_ + block_.size() / channels;
    if (frame < first_ || frame >= next) {
        const bool found = frame == next || ma_decoder_seek_to_pcm_frame(decoder_.get(), frame) == MA_SUCCESS;
        block_ = found ? decoder_->read() : std::span<const std::int16_t>();
        first_ = frame;
    }
    return block_.subspan((frame - first_) * channels);
}

} // namespace tickyard
