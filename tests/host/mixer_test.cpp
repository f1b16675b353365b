#include "host/mixer.h"

#include <gmock/gmock.h>

namespace tickyard::testing {
namespace {

TEST(Mixer, PlacesSoundsAndKeepsThoseOfTheScene) {
    const auto steady = std::make_shared<const Clip>(Clip{Mixer::rate, 1, std::vector<std::int16_t>(1500, 8192)});
    Mixer mixer;
    const auto heard = [&](const Scene& scene, const std::vector<Sound>& events, bool held = false) {
        std::vector<float> samples(2000);
        mixer.update(scene, events, held);
        mixer.mix(samples);
        return std::pair(samples[1998], samples[1999]);
    };
    const auto [left, right] = heard({}, {{.clip = steady, .position = Vec3{15, 0, 0}}});
    EXPECT_FLOAT_EQ(right, 0.25f * 0.25f);
    EXPECT_LT(left, right / 4);
    EXPECT_EQ(heard({}, {}).second, 0);

    const Scene music{.sounds = {{.id = 1, .clip = steady, .loop = true}}};
    for (int round = 0; round < 3; ++round) {
        EXPECT_EQ(heard(music, {}), std::pair(0.25f, 0.25f));
    }
    EXPECT_EQ(heard(music, {}, true).first, 0);
    EXPECT_EQ(heard({}, {}).first, 0);
    EXPECT_LT(heard({}, std::vector<Sound>(30, {.clip = steady})).first, 1);
}

TEST(Mixer, APitchIsTheSameAtAnyRateAndAcrossALoop) {
    for (const int rate : {8000, 22050, 44100, 96000}) {
        for (const int channels : {1, 2}) {
            for (const float pitch : {0.05f, 1.0f, 1.5f, 20.0f}) {
                // One cycle of a square wave of 50 Hz.
                Clip cycle{rate, channels, {}};
                for (int frame = 0; frame < rate / 50; ++frame) {
                    cycle.samples.insert(cycle.samples.end(), static_cast<std::size_t>(channels),
                                         frame < rate / 100 ? std::int16_t{8000} : std::int16_t{-8000});
                }
                Mixer mixer;
                mixer.update(
                    {.sounds = {{.id = 1, .clip = std::make_shared<Clip>(cycle), .pitch = pitch, .loop = true}}}, {},
                    false);
                std::vector<float> second(std::size_t{2} * Mixer::rate);
                mixer.mix(second);
                int crossings = 0;
                for (std::size_t right = 3; right < second.size(); right += 2) {
                    crossings += (second[right] < 0) != (second[right - 2] < 0) ? 1 : 0;
                }
                EXPECT_NEAR(crossings, 100 * pitch, 1.5) << rate << " Hz, " << channels << " channels";
            }
        }
    }
}

TEST(Mixer, ASoundCanChangeItsClipWhileItPlays) {
    Mixer mixer;
    std::vector<float> samples(2000);
    for (const Clip& clip : {Clip{Mixer::rate, 2, std::vector<std::int16_t>(9000, 4096)}, Clip{8000, 1, {8192}}}) {
        mixer.update({.sounds = {{.id = 1, .clip = std::make_shared<Clip>(clip), .loop = true}}}, {}, false);
        mixer.mix(samples);
        EXPECT_EQ(samples.back(), static_cast<float>(clip.samples[0]) / 32768);
    }
}

} // namespace
} // namespace tickyard::testing
