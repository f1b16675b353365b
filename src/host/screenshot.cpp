#include "host/screenshot.h"

#include "core/disk.h"
#include "core/png.h"
#include "sim/trial.h"

namespace tickyard {

void Photographer::shoot(const Content& content, const Game& game, JobPool& jobs, Size size,
                         const std::filesystem::path& file) {
    content.prepare_view(jobs, {});
    Scene scene;
    const std::optional<Error> failure = try_view(game, scene, {});
    renderer_.draw(scene, size);
    write_file(file, encode_png(renderer_.read_pixels()));
    if (failure) {
        throw Error(*failure);
    }
}

} // namespace tickyard
