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

} // namespace
} // namespace tickyard::testing
