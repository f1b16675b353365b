#include "support/lua_rig.h"

#include "core/binary.h"
#include "core/disk.h"
#include "host/mixer.h"
#include "objects/assets/model.h"
#include "objects/assets/recording.h"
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
    for (const std::uint16_t field : std::array<std::uint16_t, 8>{encoding, channels, 8000, 0, 0, 0, 0, bits}) {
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

TEST(Assets, AModelIsTurnedToZUpAndFacesY) {
    const objects::Model model = objects::read_glb(triangle_glb());
    ASSERT_EQ(model.parts.size(), 1U);
    EXPECT_EQ(model.parts[0].tint.g, 0);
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
            EXPECT_FALSE(objects::read_glb(round % 8 == 0 ? bytes.substr(0, digit) : bytes).parts.empty());
        } catch (const Error&) {
            ++refused;
        }
    }
    EXPECT_GT(refused, 100);
}

TEST(Assets, SoundsComeInTheUsualForms) {
    const auto samples = [](const std::string& bytes) { return objects::Recording(bytes).clip()->samples; };
    EXPECT_THAT(samples(wave(1, 1, 8, std::string("\x80\xc0\x00", 3))), ElementsAre(0, 16384, -32768));
    EXPECT_THAT(samples(wave(1, 2, 24, std::string("\0\x01\0\0\0\x40", 6))), ElementsAre(1, 16384));
    EXPECT_THAT(samples(wave(3, 1, 32, std::string("\0\0\x80\xbf", 4))), ElementsAre(-32767));
    EXPECT_THROW(samples(wave(2, 1, 4, "abcd")), Error);

    // A tenth of a second at 440 Hz crosses zero 88 times.
    const std::vector<std::int16_t> tone = samples(read_file(TICKYARD_SOURCE "/tests/fixtures/tone.ogg"));
    int crossings = 0;
    for (std::size_t i = 1; i < tone.size(); ++i) {
        crossings += (tone[i] < 0) != (tone[i - 1] < 0) ? 1 : 0;
    }
    EXPECT_NEAR(crossings, 88, 2);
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

TEST(View, ShowsEachComponentAndFollowsTheCamera) {
    LuaRig game(R"(function init()
          MakeObject { name = "a", posori = { position = { 1, 2, 3 } },
            collider = { box = { 1, 2, 3 } }, rendermesh = {}, light = { offset = { 0, 0, 1 } },
                       label = { text = "Ωд" }, sound = { clip = "hum" } }
          MakeObject { posori = {}, camera = { follow = "a", offset = { 5, 0, 5 } } }
        end
        function step() PlaySound("coin", { at = "a" }) end
        function draw(canvas) canvas:text(math.random(9) and "two\nlines", { -9, 9 }, { anchor = "top_right" }) end)");
    const Scene scene = game.play(1).scene();
    EXPECT_EQ(scene.draws.at(0).transform.scale, (Vec3{2, 4, 6}));
    EXPECT_EQ(scene.lights.at(0).position, (Vec3{1, 2, 4}));
    EXPECT_EQ(scene.labels.at(0).overlay.texts.at(0).text, "Ωд");
    EXPECT_TRUE(scene.sounds.at(0).loop);
    EXPECT_EQ(game.run().sounds().at(0).position, (Vec3{1, 2, 3}));
    EXPECT_EQ(scene.camera.position, (Vec3{6, 2, 8}));
    EXPECT_NEAR(scene.camera.heading, 90, 1e-3);
    EXPECT_NEAR(scene.camera.pitch, -45, 1e-3);
    EXPECT_EQ(scene.overlays.at(0).texts.at(1).align, Align::right);
    game.play(2);
}

TEST(View, DrawMayOnlyRead) {
    for (const std::string code :
         {"state.t.n = 2", "Object(1).generic.a = 1", "Object(1).generic.list[1] = 1", "MakeObject {}"}) {
        EXPECT_THAT(
            lua_complaints(
                "function init() state.t = { n = 1 }; MakeObject { generic = { list = {} } } end\nfunction draw() " +
                code + " end"),
            HasSubstr("only read"))
            << code;
    }
}

TEST(Inspector, ItsItemsAreCommandsThatWork) {
    LuaRig game("function init() MakeObject { name = 'a', posori = {}, collider = { sphere = 1 }, generic = { ['odd "
                "key'] = { 1, b = 'x\"' } } } end");
    const Inspectable& inspectable = *game.run().game().inspectable();
    EXPECT_EQ(inspectable.pick({0, -9, 0}, {0, 1, 0}).value().thing, 1);
    const std::string before = game.text("objects.a");
    const ThingDetails details = inspectable.details(1).value();
    int fields = 0;
    for (const DebugItem& item : details.items) {
        if (item.kind == DebugItem::Kind::field) {
            EXPECT_EQ(game.ask(item.command.substr(4) + item.text), "") << item.label;
            ++fields;
        }
    }
    EXPECT_GT(fields, 8);
    EXPECT_EQ(game.text("objects.a"), before);
}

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
