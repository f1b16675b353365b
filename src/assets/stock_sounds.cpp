#include "assets/stock_sounds.h"

#include "core/transformed.h"
#include "tickyard/core/maths.h"
#include "tickyard/core/random.h"

#include <array>
#include <mutex>

namespace tickyard {
namespace {

constexpr int rate = 22050;

enum class Wave : std::uint8_t { sine, reed, noise };

/// It glides from one pitch to another, in hertz, and dies away unless it is `held`.
struct Note {
    Wave wave;
    float start;
    float seconds;
    float from;
    float to;
    float volume = 0.35f;
    bool held = false;
};

struct Recipe {
    std::string_view name;
    std::vector<Note> notes;
};

const std::array<Recipe, 12>& recipes() {
    using enum Wave;
    static const std::array<Recipe, 12> all{{
        {"coin", {{reed, 0, 0.1f, 1175, 1175}, {reed, 0.06f, 0.32f, 1760, 1760}}},
        {"jump", {{reed, 0, 0.18f, 240, 620}}},
        {"land", {{noise, 0, 0.1f, 900, 200}, {sine, 0, 0.1f, 130, 60, 0.5f}}},
        {"hit", {{noise, 0, 0.14f, 3000, 400}, {reed, 0, 0.16f, 220, 70}}},
        {"shoot", {{reed, 0, 0.16f, 1300, 180}}},
        {"explosion", {{noise, 0, 0.8f, 1600, 60, 0.55f}, {sine, 0, 0.5f, 90, 30, 0.4f}}},
        {"whoosh", {{noise, 0, 0.25f, 700, 5000, 0.25f}}},
        {"door", {{noise, 0, 0.55f, 180, 420, 0.3f}, {reed, 0, 0.55f, 70, 110, 0.3f}}},
        {"blip", {{sine, 0, 0.08f, 880, 880}}},
        {"win",
         {{reed, 0, 0.2f, 523, 523},
          {reed, 0.11f, 0.2f, 659, 659},
          {reed, 0.22f, 0.2f, 784, 784},
          {reed, 0.33f, 0.6f, 1047, 1047}}},
        {"lose", {{reed, 0, 0.25f, 392, 370}, {reed, 0.2f, 0.25f, 311, 294}, {reed, 0.4f, 0.6f, 247, 196}}},
        // Whole cycles, so that it loops.
        {"hum", {{reed, 0, 1, 110, 110, 0.15f, true}, {sine, 0, 1, 166, 166, 0.1f, true}}},
    }};
    return all;
}

void add_note(std::vector<float>& samples, const Note& note) {
    const auto first = static_cast<std::size_t>(note.start * rate);
    const auto count = static_cast<std::size_t>(note.seconds * rate);
    samples.resize(std::max(samples.size(), first + count));
    Random random;
    double cycles = 0;
    float hiss = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const float share = static_cast<float>(i) / static_cast<float>(count);
        const float step = mix(note.from, note.to, share) / rate;
        cycles += step;
        const float degrees = 360 * static_cast<float>(cycles - std::floor(cycles));
        hiss = mix(hiss, random.between(-2, 2), std::min(4 * step, 1.0f));
        const float overtones =
            note.wave == Wave::reed ? sin_cos(3 * degrees).sin / 3 + sin_cos(5 * degrees).sin / 7 : 0;
        const float loudness = note.held ? 1 : std::min(static_cast<float>(i) / 60, 1.0f) * (1 - share) * (1 - share);
        samples[first + i] +=
            note.volume * loudness * (note.wave == Wave::noise ? hiss : sin_cos(degrees).sin + overtones);
    }
}

std::shared_ptr<const Clip> clip_of(const Recipe& recipe) {
    std::vector<float> samples;
    for (const Note& note : recipe.notes) {
        add_note(samples, note);
    }
    auto clip = std::make_shared<Clip>(Clip{rate, 1, {}});
    for (const float sample : samples) {
        clip->samples.push_back(static_cast<std::int16_t>(std::clamp(sample, -1.0f, 1.0f) * 32767));
    }
    return clip;
}

} // namespace

std::vector<std::string_view> stock_sound_names() {
    return transformed(recipes(), &Recipe::name);
}

std::shared_ptr<const Clip> stock_sound(std::string_view name) {
    constexpr std::size_t count = std::tuple_size_v<std::decay_t<decltype(recipes())>>;
    static std::array<std::once_flag, count> made;
    static std::array<std::shared_ptr<const Clip>, count> clips;
    const auto index = static_cast<std::size_t>(std::ranges::find(recipes(), name, &Recipe::name) - recipes().begin());
    if (index == count) {
        return nullptr;
    }
    std::call_once(made[index], [index] { clips[index] = clip_of(recipes()[index]); });
    return clips[index];
}

} // namespace tickyard
