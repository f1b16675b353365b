#pragma once

#include "core/files.h"
#include "core/os/os.h"

#include <algorithm>
#include <utility>

namespace tickyard {

/// Notices when any of some files is saved, made or deleted. It looks at their times and sizes, which works with every
/// editor's way of saving and on every file system.
class FileWatcher {
public:
    void watch(std::vector<FileStamp> files) { loaded_ = seen_ = std::move(files); }

    /// True once they have changed and then kept still for a moment, or for longer if one has become empty or gone: an
    /// editor may do either in the middle of a save. It goes on being true until `watch` is called again.
    bool changed(double seconds_passed) {
        // A look at one file takes a few microseconds, so this keeps thousands of them from costing frames.
        const double interval = std::max(0.02, 1e-4 * static_cast<double>(seen_.size()));
        waited_ += seconds_passed;
        if (waited_ < interval) {
            return false;
        }
        still_ += std::exchange(waited_, 0);
        double patience = 0;
        for (std::size_t i = 0; i < seen_.size(); ++i) {
            const FileStamp now = stamp_of(seen_[i].path);
            if (std::exchange(seen_[i], now) != now) {
                still_ = 0;
            }
            if (now != loaded_[i] && (now.size == 0 || now.time == std::filesystem::file_time_type::min())) {
                patience = 0.5;
            }
        }
        return seen_ != loaded_ && still_ > patience && !is_any_locked();
    }

    /// Whether they have changed, without waiting.
    bool is_behind() const {
        return std::ranges::any_of(loaded_, [](const FileStamp& file) { return file != stamp_of(file.path); });
    }

private:
    /// On Windows an editor may keep a file to itself for a while after it has written it.
    bool is_any_locked() const {
        for (std::size_t i = 0; i < seen_.size(); ++i) {
            if (seen_[i] != loaded_[i] && os::is_locked(seen_[i].path)) {
                return true;
            }
        }
        return false;
    }

    std::vector<FileStamp> loaded_;
    std::vector<FileStamp> seen_;
    /// Seconds since the last look, and since a look last found a change.
    double waited_ = 0;
    double still_ = 0;
};

} // namespace tickyard
