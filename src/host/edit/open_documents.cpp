#include "host/edit/open_documents.h"

#include "core/disk.h"
#include "core/os/os.h"
#include "core/platform.h"
#include "host/folders.h"

#include <fmt/core.h>

namespace tickyard {

namespace fs = std::filesystem;

void OpenDocuments::open(const fs::path& file) {
    document_ = &documents_.try_emplace(file, file).first->second;
    watcher_.watch({stamp_of(file)});
    document_->refresh();
}

bool OpenDocuments::was_saved_elsewhere(double seconds) {
    if (!watcher_.changed(seconds)) {
        return false;
    }
    watcher_.watch({stamp_of(document_->file())});
    return document_->refresh();
}

const Diagnostics& OpenDocuments::findings() {
    if (checking_.valid() && checking_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
        findings_ = checking_.get();
    }
    if (!in_browser && !checking_.valid() && std::exchange(checked_loads_, session_.loads()) != session_.loads()) {
        // On a load of its own, so that it shares nothing with the picture.
        checking_ = std::async(std::launch::async, [&loader = session_.loader(), file = session_.run().loaded().file] {
            Diagnostics diagnostics;
            if (const LoadedGame loaded = loader.load(file, diagnostics); loaded.content) {
                loaded.content->inspect(diagnostics);
            }
            return diagnostics;
        });
    }
    return findings_;
}

std::string OpenDocuments::why_not_writable() const {
    if (!in_browser && session_.is_example()) {
        return fmt::format("{} is one of Tickyard's examples.", session_.run().loaded().identity.name);
    }
    return is_writable(document_->file()) ? "" : fmt::format("{} is read-only.", display_path(document_->file()));
}

fs::path OpenDocuments::folder_for_copy() const {
    // After a double click the working folder is the program's own, which is no place for the user's work.
    const bool works_here = is_writable(".") && os::real_path(".") != os::real_path(program_folder());
    const fs::path place = works_here ? "" : projects_folder();
    return unused_path(place / ("my-" + session_.run().loaded().identity.name));
}

void OpenDocuments::move_to_copy(const fs::path& folder) {
    std::error_code ignored;
    if (folder.empty() ||
        (fs::exists(folder, ignored) && !(fs::is_directory(folder, ignored) && fs::is_empty(folder, ignored)))) {
        throw Error(fmt::format("{} is there already", display_path(folder / ".")), "choose a new folder");
    }
    const LoadedGame& game = session_.run().loaded();
    const auto copy_of = [&](const fs::path& file) { return folder / game.inner_path(file); };
    for (const FileStamp& source : game.sources) {
        if (fs::is_regular_file(source.path, ignored)) {
            write_file(copy_of(source.path), read_file(source.path));
        }
    }
    const fs::path edited = copy_of(document_->file());
    session_.move_to(copy_of(game.file));
    open(display_path(edited));
}

} // namespace tickyard
