#pragma once

#include "core/files.h"

#include <algorithm>

namespace tickyard {

/// Notices when any of some files is saved, made or deleted. It looks at their times and sizes, which works with every
/// editor's way of saving and on every file system.
class FileWatcher {
public:
    void watch(std::vector<FileStamp> files) { loaded_ = seen_ = std::move(files); }

    /// True once they have changed and then kept still for a moment: an editor may empty a file before it fills it.
    /// It goes on being true until `watch` is called again.
    bool changed(double seconds_passed) {
        // A look at one file takes a few microseconds, so this keeps thousands of them from costing frames.
        const double interval = std::max(0.02, 1e-4 * static_cast<double>(seen_.size()));
        waited_ += seconds_passed;
        if (waited_ < interval) {
            return false;
        }
        waited_ = 0;
        const std::vector<FileStamp> before = seen_;
        for (FileStamp& file : seen_) {
            file = stamp_of(file.path);
        }
        return seen_ != loaded_ && seen_ == before;
    }

    /// Whether they have changed, without waiting.
    bool is_behind() const {
        return std::ranges::any_of(loaded_, [](const FileStamp& file) { return file != stamp_of(file.path); });
    }

private:
    std::vector<FileStamp> loaded_;
    std::vector<FileStamp> seen_;
    double waited_ = 0;
};

} // namespace tickyard
