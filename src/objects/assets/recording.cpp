#include "objects/assets/recording.h"

#include "core/binary.h"
#include "tickyard/core/error.h"

#include <fmt/core.h>
#define STB_VORBIS_HEADER_ONLY
#include <stb_vorbis.h>

#include <array>

namespace tickyard::objects {
namespace {

constexpr std::size_t most_samples = 100'000'000;

void check_length(std::uint64_t samples) {
    if (samples > most_samples) {
        throw Error(fmt::format("it has more than {} samples", most_samples), "shorten it, or lower its rate");
    }
}

using Vorbis = std::unique_ptr<stb_vorbis, decltype(&stb_vorbis_close)>;

Vorbis open_vorbis(const std::string& bytes) {
    int error = 0;
    return {stb_vorbis_open_memory(reinterpret_cast<const unsigned char*>(bytes.data()), static_cast<int>(bytes.size()),
                                   &error, nullptr),
            stb_vorbis_close};
}

/// By what its last page says, which need not be true.
std::uint64_t samples_in(stb_vorbis* file) {
    const auto channels = static_cast<unsigned>(std::min(stb_vorbis_get_info(file).channels, 2));
    const std::uint64_t samples = std::uint64_t{stb_vorbis_stream_length_in_samples(file)} * channels;
    check_length(samples);
    // One that is cut short does not say.
    return samples > 0 ? samples : most_samples;
}

Clip decode_vorbis(stb_vorbis* file, std::uint64_t samples) {
    const stb_vorbis_info info = stb_vorbis_get_info(file);
    Clip clip{static_cast<int>(info.sample_rate), std::min(info.channels, 2), {}};
    std::array<std::int16_t, 8192> block{};
    for (int frames = 1; frames > 0 && clip.samples.size() < samples;) {
        frames = stb_vorbis_get_samples_short_interleaved(file, clip.channels, block.data(), block.size());
        clip.samples.insert(clip.samples.end(), block.begin(), block.begin() + std::ptrdiff_t{frames} * clip.channels);
    }
    return clip;
}

/// A file that is cut short, or was written as a stream, claims more than it has.
std::string_view chunk_of(std::string_view wave, std::string_view name) {
    for (wave.remove_prefix(12); wave.size() >= 8;) {
        const bool wanted = wave.starts_with(name);
        wave.remove_prefix(4);
        const std::size_t size = take_number<std::uint32_t>(wave);
        if (wanted) {
            return wave.substr(0, size);
        }
        wave.remove_prefix(std::min(size + size % 2, wave.size()));
    }
    return {};
}

std::int16_t sample_of(std::string_view bytes, bool floating) {
    if (floating) {
        const double level = bytes.size() == 4 ? take_number<float>(bytes) : take_number<double>(bytes);
        return static_cast<std::int16_t>(std::isnan(level) ? 0 : std::clamp(level, -1.0, 1.0) * 32767);
    }
    if (bytes.size() == 1) {
        return static_cast<std::int16_t>((take_number<std::uint8_t>(bytes) - 128) * 256);
    }
    bytes.remove_prefix(bytes.size() - 2);
    return take_number<std::int16_t>(bytes);
}

Clip decode_wave(std::string_view wave) {
    constexpr int pcm = 1;
    constexpr int floating = 3;
    constexpr int extensible = 0xfffe;
    const std::string_view format = chunk_of(wave, "fmt ");
    const auto field = [&](std::size_t at) {
        std::string_view rest = format.substr(std::min(at, format.size()));
        return rest.size() >= 2 ? int{take_number<std::uint16_t>(rest)} : 0;
    };
    const int encoding = field(0) == extensible ? field(24) : field(0);
    const auto channels = static_cast<std::size_t>(field(2));
    const auto width = static_cast<std::size_t>(field(14) / 8);
    Clip clip{field(4) | (field(6) & 0xff) << 16, std::min(field(2), 2), {}};
    if (channels == 0 || clip.rate == 0) {
        throw Error("it is a damaged WAV file");
    }
    if (encoding == pcm ? width < 1 || width > 4 : encoding != floating || (width != 4 && width != 8)) {
        throw Error("it is a compressed WAV file", "save it as 16-bit PCM, or as Ogg Vorbis");
    }
    std::string_view data = chunk_of(wave, "data");
    check_length(data.size() / (width * channels) * static_cast<std::size_t>(clip.channels));
    for (; data.size() >= width * channels; data.remove_prefix(width * channels)) {
        for (std::size_t channel = 0; channel < static_cast<std::size_t>(clip.channels); ++channel) {
            clip.samples.push_back(sample_of(data.substr(channel * width, width), encoding == floating));
        }
    }
    return clip;
}

} // namespace

Recording::Recording(std::string bytes) {
    if (bytes.size() >= 12 && bytes.starts_with("RIFF") && bytes.compare(8, 4, "WAVE") == 0) {
        clip_ = std::make_shared<Clip>(decode_wave(bytes));
        samples_ = clip_->samples.size();
    } else if (const Vorbis file = open_vorbis(bytes)) {
        samples_ = samples_in(file.get());
        ogg_ = std::move(bytes);
    } else {
        throw Error(bytes.starts_with("OggS") ? "it is an Ogg file, but damaged or not Vorbis"
                                              : "it is neither WAV nor Ogg",
                    "save it as 16-bit WAV, or as Ogg Vorbis");
    }
}

const std::shared_ptr<const Clip>& Recording::clip() const {
    std::call_once(decoded_, [this] {
        if (!clip_) {
            clip_ = std::make_shared<Clip>(decode_vorbis(open_vorbis(ogg_).get(), samples_));
            ogg_ = {};
        }
    });
    return clip_;
}

} // namespace tickyard::objects
