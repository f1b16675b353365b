#include "core/find_files.h"

#include "core/disk.h"
#include "core/text.h"

#include <algorithm>
#include <set>

namespace tickyard {

namespace fs = std::filesystem;

std::vector<fs::path> find_files(const std::vector<fs::path>& paths, std::string_view ending) {
    std::vector<fs::path> files;
    for (const fs::path& path : paths) {
        if (!fs::is_directory(path)) {
            files.push_back(normal_path(path));
            continue;
        }
        for (fs::recursive_directory_iterator entry(path, fs::directory_options::skip_permission_denied), end;
             entry != end; ++entry) {
            if (entry->path().filename().string().starts_with('.')) {
                entry.disable_recursion_pending();
            } else if (lower_case(entry->path().filename().string()).ends_with(ending) && !entry->is_directory() &&
                       !entry->is_other()) {
                files.push_back(normal_path(entry->path()));
            }
        }
    }
    std::ranges::sort(files);
    std::set<fs::path> seen;
    std::erase_if(files, [&](const fs::path& file) { return !seen.insert(resolved_path(file)).second; });
    return files;
}

} // namespace tickyard
