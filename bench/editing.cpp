// What an edit costs the window's own thread, beside loading the whole layout again.
#include "games.h"
#include "race.h"
#include "yard.h"

#include "edit/editor.h"

#include <fmt/core.h>

namespace tickyard::bench {

void print_editing() {
    constexpr Vec2 screen{1280, 720};
    const auto milliseconds = [](const std::function<void()>& work) { return 1000 / race(1, work, {}).ours; };
    fmt::print("{:>7} {:>14} {:>17} {:>10} {:>15}\n", "shapes", "full load, ms", "opening it, ms", "drag, ms",
               "duplicate, ms");
    for (const int shapes : {1'000, 10'000}) {
        const std::string text = scattered_layout(shapes);
        std::unique_ptr<Game> game;
        const double load = milliseconds([&] {
            Scene scene;
            game = course_from(text)->start({});
            game->view(scene, {});
        });

        const Camera camera{{0, -14, 10}, 0, -35};
        const Lens lens(camera, screen);
        std::unique_ptr<edit::Editor> editor;
        const auto draw = [&] {
            Scene scene{.camera = camera};
            editor->draw(scene, lens, false);
        };
        const double opening = milliseconds([&] {
            editor = edit::make_editor(*game, {}, text, camera);
            draw();
        });
        const auto at = [&](float x) { return edit::Mouse{lens, *lens.project({x, -1, 1})}; };
        editor->press(at(-1));
        editor->release(at(-1));
        editor->press(at(-1));
        const double drag = milliseconds([&, x = 0.0f]() mutable {
            editor->move(at(x += 0.5f));
            draw();
        });
        editor->release(at(0));
        const double duplicate = milliseconds([&] {
            editor->command("duplicate");
            draw();
        });
        if (editor->text().size() < text.size() + 200) {
            throw std::runtime_error("the edits were not made");
        }
        fmt::print("{:>7} {:>14.1f} {:>17.1f} {:>10.1f} {:>15.1f}\n", shapes, load, opening, drag, duplicate);
    }
}

} // namespace tickyard::bench
