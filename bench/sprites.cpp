// 10,000 moving sprites in a window, beside LÖVE with a SpriteBatch, on the same OpenGL driver. An operation is a whole
// frame: a tick with its history, the scene, and drawing it to the last pixel.
#include "race.h"
#include "window.h"

#include "app/library.h"
#include "core/disk.h"
#include "core/png.h"
#include "host/playback.h"
#include "host/window.h"
#include "render/renderer.h"

#include <fmt/core.h>
#include <reproc/reproc.h>

namespace tickyard::bench {
namespace {

constexpr int frames_a_round = 20;

/// Both sides start from this, and move each sprite by `fly`. They are 16 pixels square.
constexpr std::string_view shared_lua = R"(
local sprites = {}
for i = 1, 10000 do sprites[i] = { x = i * 37 % 1280, y = i * 91 % 719, vx = i % 7 - 3, vy = i % 5 - 2 } end
local function fly(p, v)
  p.x = p.x + v.vx; p.y = p.y + v.vy
  if p.x < 0 or p.x > 1280 then v.vx = -v.vx end
  if p.y < 0 or p.y > 720 then v.vy = -v.vy end
end
)";

constexpr std::string_view as_objects = R"(
Game { pixels = { 1280, 720 } }
Template("dot", { sprite = { image = "dot.png" } })
Component("fly", { properties = { vx = 0, vy = 0 }, step = function(self) fly(self.posori.position, self) end })
function init()
  for _, s in ipairs(sprites) do
    MakeObject { template = "dot", posori = { position = { s.x, s.y } }, fly = { vx = s.vx, vy = s.vy } }
  end
  sprites = nil
end)";

constexpr std::string_view through_canvas = R"(
Game { pixels = { 1280, 720 } }
function step() for _, s in ipairs(sprites) do fly(s, s) end end
function draw(canvas)
  local world = canvas.world
  for _, s in ipairs(sprites) do world:sprite("dot.png", { s.x, s.y }) end
end)";

/// It draws a round of frames for each line that it reads, and answers with a line. Reading a pixel waits for
/// all that is still to be drawn.
constexpr std::string_view in_love = R"lua(
function love.run()
  love.window.setMode(1280, 720, { vsync = 0 })
  love.graphics.setDefaultFilter("nearest")
  local batch = love.graphics.newSpriteBatch(love.graphics.newImage("dot.png"), #sprites, "stream")
  local pixel = love.graphics.newCanvas(1, 1)
  for count in io.lines() do
    for _ = 1, tonumber(count) do
      love.event.pump()
      batch:clear()
      for _, s in ipairs(sprites) do fly(s, s); batch:add(s.x - 8, s.y - 8) end
      love.graphics.clear(0.1, 0.1, 0.1)
      love.graphics.draw(batch)
      love.graphics.present()
    end
    love.graphics.setCanvas(pixel); love.graphics.points(0, 0); love.graphics.setCanvas()
    pixel:newImageData()
    print(batch:getCount())
    io.flush()
  end
  return function() return 0 end
end)lua";

class Love {
public:
    explicit Love(const std::string& folder) {
        const std::array<const char*, 3> words{"love", folder.c_str(), nullptr};
        reproc_options options{};
        options.stop.first = {REPROC_STOP_KILL, REPROC_INFINITE};
        if (reproc_start(process_.get(), words.data(), options) < 0) {
            throw std::runtime_error("LÖVE could not be started");
        }
    }

    void draw_round() const {
        const std::string request = fmt::format("{}\n", frames_a_round);
        reproc_write(process_.get(), reinterpret_cast<const std::uint8_t*>(request.data()), request.size());
        std::array<char, 256> answer{};
        reproc_read(process_.get(), REPROC_STREAM_OUT, reinterpret_cast<std::uint8_t*>(answer.data()),
                    answer.size() - 1);
        if (std::string_view(answer.data()) != "10000\n") {
            throw std::runtime_error(fmt::format("LÖVE did not draw the sprites: {}", answer.data()));
        }
    }

private:
    std::unique_ptr<reproc_t, reproc_t* (*)(reproc_t*)> process_{reproc_new(), reproc_destroy};
};

Result race_with_love(std::string_view ours) {
    if (!has_display()) {
        setenv("SDL_VIDEODRIVER", "offscreen", 1);
    }
    const OpenDocuments workbench;
    const std::filesystem::path& folder = workbench.folder();
    write_file(folder / "dot.png", encode_png({16, 16, std::vector<std::uint8_t>(1024, 200)}));
    write_file(folder / "game.lua", fmt::format("{}{}", shared_lua, ours));
    write_file(folder / "main.lua", fmt::format("{}{}", shared_lua, in_love));
    write_file(folder / "conf.lua", "function love.conf(t) t.modules.audio = false end");
    const Love love(folder.string());

    Diagnostics diagnostics;
    JobPool jobs;
    const LoadedGame loaded = Library(folder).load(folder / "game.lua", diagnostics);
    if (!loaded.content) {
        throw std::runtime_error(diagnostics.describe());
    }
    Run run(loaded, Setup{}, jobs, diagnostics);
    run.survive_failures();
    Timeline timeline(run);
    Playback playback(timeline, [] { return std::vector<Input>(1); }, [] {});
    const Window window("sprites", {});
    SDL_GL_SetSwapInterval(0);
    Renderer renderer(Quality::for_play());
    const auto frame = [&] {
        playback.advance(1.0 / 60, false);
        const Scene scene = playback.scene({});
        if (scene.sprites.size() != 10'000) {
            throw std::runtime_error("some of our sprites are missing");
        }
        renderer.draw(scene, window.size());
        renderer.present();
        window.show_frame();
    };
    const auto round = [&] {
        repeated(frames_a_round, frame)();
        keep(renderer.read_pixels().pixels.front());
    };
    return race(frames_a_round, round, {{"LÖVE 11, SpriteBatch", [&] { love.draw_round(); }}});
}

} // namespace

Result sprite_objects() {
    return race_with_love(as_objects);
}

Result sprite_canvas() {
    return race_with_love(through_canvas);
}

} // namespace tickyard::bench
