#pragma once

#include "edit/document.h"
#include "host/file_watcher.h"
#include "host/session.h"

namespace tickyard {

/// The files of a session's game that have been edited in the window, each with its undo.
class OpenDocuments {
public:
    explicit OpenDocuments(Session& session) : session_(session) {}

    /// Turns to a file. Throws an Error if it cannot be read.
    void open(const std::filesystem::path& file);

    edit::Document& document() { return *document_; }

    /// Whether something else has saved the file since the last call. The document then has its text.
    bool was_saved_elsewhere(double seconds);

    /// What `check` last said of the game. It is asked again, on another thread, after each reload.
    const Diagnostics& findings();

    /// Why the file is not to be written. Empty if it can be.
    std::string why_not_writable() const;

    /// One that is not there yet.
    std::filesystem::path folder_for_copy() const;

    /// Copies the game to a new folder and goes on with that. Throws an Error if it cannot.
    void move_to_copy(const std::filesystem::path& folder);

private:
    Session& session_;
    std::map<std::filesystem::path, edit::Document> documents_;
    edit::Document* document_ = nullptr;
    FileWatcher watcher_;
    std::future<Diagnostics> checking_;
    int checked_loads_ = 0;
    Diagnostics findings_;
};

} // namespace tickyard
