#include "host/launcher/thumbnails.h"

#include "core/png.h"
#include "host/game_data.h"
#include "sim/smoke_test.h"
#include "timeline/run.h"

#include <fmt/core.h>

namespace tickyard {
namespace {

namespace fs = std::filesystem;

constexpr Size cover_size{640, 360};

std::shared_ptr<const Image> kept_picture(const fs::path& file) {
    try {
        return std::make_shared<Image>(decode_png(read_file(file)));
    } catch (const Error&) {
        return nullptr;
    }
}

/// Each game has a folder, so that a new picture can replace whatever is there.
void keep_picture(const fs::path& file, const Image& picture) {
    std::error_code ignored;
    fs::remove_all(file.parent_path(), ignored);
    try {
        write_file(file, encode_png(picture));
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): it is taken again next time
    }
}

/// After a second, or at the end of the `demo.txt` beside the game. Nothing if it fails or is stopped.
std::optional<Scene> opening_scene(const LoadedGame& loaded, JobPool& jobs, const Interruption& stop) {
    constexpr int longest_demo = 600;
    Diagnostics ignored;
    try {
        Run run(loaded, Setup{}, jobs, ignored);
        std::error_code missing;
        if (const fs::path demo = loaded.folder / "demo.txt"; fs::is_regular_file(demo, missing)) {
            run.play_input_script(parse_input_script(SourceText("demo.txt", read_file(demo), ignored), ignored));
        } else {
            run.stop_after(run.game().rate());
        }
        while (!run.over() && run.frames() < longest_demo && !stop()) {
            run.tick();
        }
        Scene scene;
        if (run.failure() || stop() || !loaded.content->prepare_view(jobs, stop) || try_view(run.game(), scene, {})) {
            return std::nullopt;
        }
        // A course's figures and captions are too small to read.
        std::erase_if(scene.overlays, [](const Overlay& overlay) { return !overlay.in_picture; });
        return scene;
    } catch (const Error&) {
        return std::nullopt;
    }
}

} // namespace

Thumbnails::Thumbnails(std::vector<fs::path> games, const Loader& loader, fs::path kept_in)
    : folder_(std::move(kept_in)) {
    for (const fs::path& file : games) {
        thumbnails_.push_back({name_of_game(file)});
    }
    thread_ =
        std::jthread([this, all = std::move(games), &loader](const std::stop_token& stop) { work(all, loader, stop); });
}

void Thumbnails::post(Finding finding) {
    const std::scoped_lock lock(mutex_);
    findings_.push_back(std::move(finding));
}

void Thumbnails::work(const std::vector<fs::path>& games, const Loader& loader, const std::stop_token& stop) {
    std::vector<std::pair<Finding, LoadedGame>> unseen;
    for (std::size_t game = 0; game < games.size() && !stop.stop_requested(); ++game) {
        Diagnostics ignored;
        LoadedGame loaded = loader.load(games[game], ignored);
        const Identity& identity = loaded.identity;
        Finding finding{game, {loaded.content ? identity.title : identity.name, identity.kind, !loaded.content}};
        finding.file = folder_ / data_key(loaded) / fmt::format("{:016x}.png", identity.fingerprint);
        finding.thumbnail.picture = kept_picture(finding.file);
        post(finding);
        if (loaded.content && !finding.thumbnail.picture) {
            unseen.emplace_back(std::move(finding), std::move(loaded));
        }
    }
    JobPool jobs;
    for (auto& [finding, loaded] : unseen) {
        finding.scene = opening_scene(std::exchange(loaded, {}), jobs, [&] { return stop.stop_requested(); });
        finding.thumbnail.broken = !finding.scene;
        post(std::move(finding));
    }
}

bool Thumbnails::update(Renderer& renderer) {
    std::unique_lock lock(mutex_);
    std::vector<Finding> findings = std::exchange(findings_, {});
    lock.unlock();
    for (Finding& finding : findings) {
        if (finding.scene) {
            renderer.draw(*finding.scene, cover_size);
            finding.thumbnail.picture = std::make_shared<Image>(renderer.read_pixels());
            keep_picture(finding.file, *finding.thumbnail.picture);
        }
        thumbnails_[finding.game] = std::move(finding.thumbnail);
    }
    return !findings.empty();
}

} // namespace tickyard
