#include "assets/recording.h"
#include "core/binary.h"
#include "core/disk.h"
#include "formats/gltf.h"
#include "host/mixer.h"
#include "support/lua_rig.h"
#include "tickyard/core/random.h"

namespace tickyard::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::string chunk(const std::string& name, const std::string& body) {
    std::string bytes = name;
    append_number(bytes, static_cast<std::uint32_t>(body.size()));
    return bytes + body + std::string(body.size() % 2, '\0');
}

std::string wave(std::uint16_t encoding, std::uint16_t channels, std::uint16_t bits, const std::string& data) {
    std::string format;
    const auto frame = static_cast<std::uint16_t>(channels * bits / 8);
    for (const std::uint16_t field : std::array<std::uint16_t, 8>{encoding, channels, 8000, 0, 0, 0, frame, bits}) {
        append_number(format, field);
    }
    return chunk("RIFF", "WAVE" + chunk("LIST", "odd") + chunk("fmt ", format) + chunk("data", data));
}

/// One red triangle, in a node that is moved 5 up.
std::string triangle_glb() {
    std::string json =
        R"({"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{"translation":[0,5,0],"children":[1]},{"mesh":0}],
        "meshes":[{"primitives":[{"attributes":{"POSITION":0},"material":0}]}],
          "materials":[{"pbrMetallicRoughness":{"baseColorFactor":[1,0,0,1]}}],
        "accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}],
          "bufferViews":[{"buffer":0,"byteLength":36}],"buffers":[{"byteLength":36}]})";
    json.resize((json.size() + 3) / 4 * 4, ' ');
    std::string bytes = "glTF";
    for (const std::size_t number : {std::size_t{2}, 28 + json.size() + 36, json.size()}) {
        append_number(bytes, static_cast<std::uint32_t>(number));
    }
    bytes += "JSON" + json + std::string("\x24\0\0\0BIN\0", 8);
    for (const float number : {0.0f, 0.0f, 0.0f, 1.0f, 0.0f, 0.0f, 0.0f, 1.0f, 0.0f}) {
        append_number(bytes, number);
    }
    return bytes;
}

Model model_in(std::string_view bytes) {
    SharedPictures pictures;
    return read_gltf(
        bytes, {[](std::string_view) -> std::string { throw Error("there is none"); }, [](std::uint64_t) {}, pictures});
}

TEST(Assets, AModelIsTurnedToZUpAndFacesY) {
    const Model model = model_in(triangle_glb());
    ASSERT_EQ(model.parts.size(), 1U);
    EXPECT_EQ(model.parts[0].paint->tint.g, 0);
    EXPECT_EQ(model.parts[0].mesh->vertices[2].position, (Vec3{0, 0, 6}));
    EXPECT_EQ(model.parts[0].mesh->vertices[0].normal, (Vec3{0, 1, 0}));
}

TEST(Assets, ADamagedModelIsAnErrorOrStillAModel) {
    Random random{3};
    int refused = 0;
    for (int round = 0; round < 400; ++round) {
        std::string bytes = triangle_glb();
        const std::size_t digit = bytes.find_first_of("0123456789", static_cast<std::size_t>(random.whole(20, 400)));
        bytes[digit] = static_cast<char>('0' + random.whole(0, 9));
        try {
            EXPECT_FALSE(model_in(round % 8 == 0 ? bytes.substr(0, digit) : bytes).parts.empty());
        } catch (const Error&) {
            ++refused;
        }
    }
    EXPECT_GT(refused, 100);
}

TEST(Assets, SoundsComeInTheUsualForms) {
    const auto samples = [](const std::string& bytes) { return Recording(bytes).clip()->samples; };
    EXPECT_THAT(samples(wave(1, 1, 8, std::string("\x80\xc0\x00", 3))), ElementsAre(0, 16384, -32768));
    EXPECT_THAT(samples(wave(1, 2, 24, std::string("\0\x01\0\0\0\x40", 6))), ElementsAre(1, 16384));
    EXPECT_THAT(samples(wave(3, 1, 32, std::string("\0\0\x80\xbf", 4))), ElementsAre(-32768));
    EXPECT_THROW(samples(wave(2, 1, 4, "abcd")), Error);

    EXPECT_THROW(samples("not a sound"), Error);
    EXPECT_THROW(samples(""), Error);
    EXPECT_THROW(samples(read_file(TICKYARD_SOURCE "/tests/fixtures/surround.ogg")), Error);
    // The three bytes that hold a FLAC file's sample rate.
    EXPECT_THROW(samples(read_file(TICKYARD_SOURCE "/tests/fixtures/tone.flac").replace(18, 3, 3, '\0')), Error);
    EXPECT_THAT(samples(wave(1, 1, 16, "")), ElementsAre());
    EXPECT_EQ(Recording(wave(1, 6, 8, std::string(60, '\x80'))).clip()->channels, 2);
}

TEST(Assets, MusicIsStreamedAndSoundsAsIfItWereDecodedWhole) {
    Clip whole{8000, 1};
    std::string data;
    for (int frame = 0; frame < 1'040'000; ++frame) {
        append_number(data, whole.samples.emplace_back(static_cast<std::int16_t>(frame % 9973)));
    }
    const Recording recording(wave(1, 1, 16, data));
    EXPECT_EQ(recording.memory(), 0U);
    EXPECT_THAT(recording.clip()->samples, ElementsAre());
    // It starts just before the end, so it has to seek and then to loop.
    const auto heard = [](const std::shared_ptr<const Clip>& clip, bool loop) {
        Mixer mixer;
        std::vector<float> samples(200'000);
        mixer.update({.sounds = {{.id = 1, .clip = clip, .loop = loop, .played = 129.5f}}}, {}, false);
        mixer.mix(samples);
        EXPECT_EQ(samples.back() > 0, loop);
        return samples;
    };
    for (const bool loop : {true, false}) {
        EXPECT_TRUE(heard(recording.clip(), loop) == heard(std::make_shared<Clip>(whole), loop));
    }
}

TEST(Assets, EachKindOfSoundFileCanBeStreamedFromAnyFrame) {
    for (const std::string_view ending : sound_endings) {
        const std::string bytes = read_file(TICKYARD_SOURCE "/tests/fixtures/tone" + std::string(ending));
        const Clip whole = *Recording(bytes).clip();
        const Recording recording(bytes);
        RecordingStream stream(recording);
        for (const std::size_t frame : {recording.frames() / 2, std::size_t{7}, recording.frames() / 3}) {
            const std::span<const std::int16_t> samples = stream.from(frame);
            ASSERT_FALSE(samples.empty()) << ending;
            EXPECT_NEAR(samples[0], whole.samples[frame * static_cast<std::size_t>(whole.channels)], 1) << ending;
        }
    }
}

TEST(Assets, EachKindOfSoundFilePlaysItsTone) {
    for (const std::string_view ending : sound_endings) {
        const std::string name = "tone" + std::string(ending);
        const std::string bytes = read_file(TICKYARD_SOURCE "/tests/fixtures/" + name);
        const std::string lua = "function init() MakeObject { posori = {}, sound = { clip = '" + name + "' } } end";
        const Scene scene = LuaRig(Folder{{"game.lua", lua}, {name, bytes}}).play(1).scene();
        // A tenth of a second at 440 Hz has 44 peaks. An MP3 has silence round it.
        int peaks = 0;
        bool high = false;
        for (const std::int16_t sample : scene.sounds.at(0).clip->samples) {
            peaks += !high && sample > 2000 ? 1 : 0;
            high = sample > (high ? -2000 : 2000);
        }
        EXPECT_NEAR(peaks, 44, 1) << name;
    }
}

TEST(Assets, AMissingFileIsAWarningAndALabelAndABrokenOneAnError) {
    const std::string lua = "function init()\nMakeObject { posori = {}, rendermesh = { mesh = 'ship.glb' } } end";
    LuaRig game(lua.c_str());
    EXPECT_THAT(game.complaints(1), AllOf(HasSubstr("game.lua:2: warning"), HasSubstr("'ship.glb' is missing")));
    EXPECT_EQ(game.scene().labels.at(0).overlay.texts.at(0).text, "ship.glb");
    EXPECT_THAT(complaints_of({{"game.lua", lua}, {"ship.glb", "glTF and no more"}}),
                HasSubstr("game.lua:2: error: cannot use 'ship.glb'"));
    EXPECT_EQ(LuaRig(Folder{{"game.lua", lua}, {"ship.glb", triangle_glb()}})
                  .play(1)
                  .scene()
                  .draws.at(0)
                  .mesh->vertices.size(),
              3U);
    EXPECT_THAT(lua_complaints("function step() PlaySound('step' .. 1 .. '.wav') end"), HasSubstr("Preload"));
}

} // namespace
} // namespace tickyard::testing
