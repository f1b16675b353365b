// Targets for the decoders of pictures and sounds.
#include "assets/recording.h"
#include "core/disk.h"
#include "core/png.h"
#include "fuzz/exercise.h"
#include "fuzz/target.h"

namespace tickyard::fuzz {
namespace {

std::vector<std::string> picture_seeds(int /*ticks*/) {
    const std::string png = encode_png({2, 2, std::vector<std::uint8_t>(16, 200)});
    return {input_of(0, png), input_of(0, with_png_comment(png, "a comment"))};
}

bool run_picture(std::size_t /*choice*/, std::string_view bytes) {
    try {
        require(decode_png(bytes).pixels.size() == png_memory(bytes), "a picture has the size that was counted");
        return true;
    } catch (const Error&) {
        return false;
    }
}

std::vector<std::string> sound_seeds(int /*ticks*/) {
    std::vector<std::string> seeds;
    seeds.reserve(sound_endings.size());
    for (const std::string_view ending : sound_endings) {
        seeds.push_back(input_of(0, read_file(TICKYARD_SOURCE "/tests/fixtures/tone" + std::string(ending))));
    }
    return seeds;
}

bool run_sound(std::size_t /*choice*/, std::string_view bytes) {
    std::optional<Recording> recording;
    try {
        recording.emplace(std::string(bytes));
    } catch (const Error&) {
        return false;
    }
    // Decoding waits until the sound is played, when an Error could no longer be reported.
    const Clip& clip = *recording->clip();
    require(clip.rate > 0 && (clip.channels == 1 || clip.channels == 2), "the mixer can play a clip");
    return true;
}

} // namespace

const Target picture_target{"picture", Form::bytes, picture_seeds, run_picture};
const Target sound_target{"sound", Form::bytes, sound_seeds, run_sound};

} // namespace tickyard::fuzz
