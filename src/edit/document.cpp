#include "edit/document.h"

#include "core/disk.h"
#include "core/source_text.h"
#include "tickyard/core/error.h"

#include <fmt/core.h>

#include <algorithm>

namespace tickyard::edit {

Document::Document(std::filesystem::path file) : file_(std::move(file)) {
    refresh();
}

bool Document::refresh() {
    std::string bytes = read_file(file_);
    if (bytes == bytes_) {
        return false;
    }
    std::optional<std::string> text = to_utf8(bytes);
    if (!text) {
        throw Error(fmt::format("{} is not a text file in a known encoding", display_path(file_)));
    }
    bytes_ = std::move(bytes);
    text_ = std::move(*text);
    history_.clear();
    done_ = 0;
    return true;
}

void Document::write(std::string text) {
    std::string bytes = encoded_like(bytes_, text);
    if (!replace_file(file_, bytes_, bytes)) {
        throw Error(
            fmt::format("{} has just been changed by another program, so this edit was not made", display_path(file_)));
    }
    bytes_ = std::move(bytes);
    text_ = std::move(text);
}

void Document::change(const std::string& text) {
    if (text == text_) {
        return;
    }
    const auto [old_start, new_start] = std::ranges::mismatch(text_, text);
    const auto [old_end, new_end] = std::mismatch(text_.rbegin(), std::make_reverse_iterator(old_start), text.rbegin(),
                                                  std::make_reverse_iterator(new_start));
    Splice splice{
        static_cast<std::size_t>(old_start - text_.begin()), {old_start, old_end.base()}, {new_start, new_end.base()}};
    write(text);
    history_.resize(done_++);
    history_.push_back(std::move(splice));
}

void Document::undo() {
    if (can_undo()) {
        const Splice& splice = history_[done_ - 1];
        write(std::string(text_).replace(splice.at, splice.after.size(), splice.before));
        --done_;
    }
}

void Document::redo() {
    if (can_redo()) {
        const Splice& splice = history_[done_];
        write(std::string(text_).replace(splice.at, splice.before.size(), splice.after));
        ++done_;
    }
}

} // namespace tickyard::edit
