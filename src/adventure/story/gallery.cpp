#include "adventure/story/gallery.h"

#include "core/png.h"
#include "objects/assets/recording.h"
#include "objects/assets/stock_sounds.h"

#include <fmt/core.h>

namespace tickyard::adventure {
namespace {

bool is_picture(std::string_view path) {
    return path.starts_with("images/");
}

std::shared_ptr<const void> decode(std::string_view path, const LazyFile& file) {
    if (is_picture(path)) {
        return std::make_shared<const Image>(decode_png(file.read()));
    }
    return objects::Recording(file.read()).clip();
}

} // namespace

const LazyFile* Gallery::file(std::string_view path) const {
    const auto found = files_.find(path);
    return found != files_.end() ? &found->second.file : nullptr;
}

std::shared_ptr<const void> Gallery::fetch(std::string_view path) const {
    const auto found = files_.find(path);
    const std::scoped_lock lock(mutex_);
    if (found == files_.end() || found->second.damaged) {
        return nullptr;
    }
    const Entry& entry = found->second;
    std::shared_ptr<const void> decoded = entry.decoded.lock();
    try {
        entry.decoded = decoded = decoded ? decoded : decode(path, entry.file);
    } catch (const Error&) {
        entry.damaged = true; // a placeholder stands in, and `check` says why
    }
    if (std::ranges::count(held_, decoded) == 0) {
        held_.push_back(decoded);
    }
    return decoded;
}

std::shared_ptr<const Image> Gallery::picture(std::string_view path) const {
    return is_picture(path) ? std::static_pointer_cast<const Image>(fetch(path)) : nullptr;
}

std::shared_ptr<const Clip> Gallery::clip(std::string_view path) const {
    return files_.contains(path) && !is_picture(path) ? std::static_pointer_cast<const Clip>(fetch(path))
                                                      : objects::stock_sound(path);
}

void Gallery::turn_to(std::string_view room) const {
    const std::scoped_lock lock(mutex_);
    if (room_ != room) {
        room_ = room;
        held_.clear();
    }
}

std::vector<std::pair<Spot, Error>> Gallery::faults() const {
    std::vector<std::pair<Spot, Error>> found;
    for (const auto& [path, entry] : files_) {
        try {
            decode(path, entry.file);
        } catch (const Error& error) {
            found.emplace_back(entry.spot, Error(fmt::format("cannot use '{}': {}", path, error.what()), error.hint()));
        }
    }
    return found;
}

std::size_t Gallery::pictures_in_memory() const {
    const std::scoped_lock lock(mutex_);
    return static_cast<std::size_t>(std::ranges::count_if(
        files_, [](const auto& each) { return is_picture(each.first) && !each.second.decoded.expired(); }));
}

} // namespace tickyard::adventure
