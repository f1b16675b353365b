#include "host/screenshot.h"

#include "core/disk.h"
#include "core/png.h"

namespace tickyard {

void Photographer::shoot(const Content& content, const Game& game, JobPool& jobs, Size size,
                         const std::filesystem::path& file) {
    content.prepare_view(jobs, {});
    Scene scene;
    game.view(scene, {});
    renderer_.draw(scene, size);
    write_file(file, encode_png(renderer_.read_pixels()));
}

} // namespace tickyard
