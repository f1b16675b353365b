#pragma once

#include <map>
#include <memory>

namespace tickyard {

/// The graphics card's copies of shared meshes or pictures, each kept for as long as its original lives.
template <class Original, class Copy>
class GpuCache {
public:
    template <class Upload>
    const Copy& get(const std::shared_ptr<const Original>& original, const Upload& upload) {
        auto found = copies_.find(original);
        if (found == copies_.end()) {
            found = copies_.emplace(original, upload(*original)).first;
        }
        return found->second;
    }

    void drop_orphans() {
        std::erase_if(copies_, [](const auto& entry) { return entry.first.expired(); });
    }

private:
    std::map<std::weak_ptr<const Original>, Copy, std::owner_less<>> copies_;
};

} // namespace tickyard
