#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace tickyard::edit {

/// A text file that is being edited. Each change goes to the disk at once, in the file's own encoding, and can be
/// undone. Whatever fails throws an Error, and leaves the file as it was.
class Document {
public:
    explicit Document(std::filesystem::path file);

    const std::filesystem::path& file() const { return file_; }

    /// UTF-8 with no byte-order mark, and otherwise just as it is written.
    const std::string& text() const { return text_; }

    /// Each of these refuses to write over a change that something else has made.
    void change(const std::string& text);
    void undo();
    void redo();

    bool can_undo() const { return done_ > 0; }
    bool can_redo() const { return done_ < history_.size(); }

    /// Takes in what something else has saved, after which nothing can be undone. Returns whether there was any.
    bool refresh();

private:
    struct Splice {
        std::size_t at;
        std::string before;
        std::string after;
    };

    void write(std::string text);

    std::filesystem::path file_;
    /// As they were last read or written.
    std::string bytes_;
    std::string text_;
    std::vector<Splice> history_;
    std::size_t done_ = 0;
};

} // namespace tickyard::edit
