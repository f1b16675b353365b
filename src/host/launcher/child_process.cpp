#include "host/launcher/child_process.h"

#include "core/os/os.h"
#include "tickyard/core/error.h"

#include <fmt/core.h>
#include <reproc/reproc.h>

#include <array>

namespace tickyard {

ChildProcess::ChildProcess(const std::vector<std::string>& arguments, const std::filesystem::path& working_folder)
    : process_(reproc_new(), reproc_destroy) {
    const std::string program = os::program_file().string();
    const std::string folder = working_folder.string();
    std::vector<const char*> words{program.c_str()};
    for (const std::string& argument : arguments) {
        words.push_back(argument.c_str());
    }
    words.push_back(nullptr);
    reproc_options options{};
    options.working_directory = folder.c_str();
    options.redirect.err.type = REPROC_REDIRECT_STDOUT;
    options.stop.first = {REPROC_STOP_KILL, REPROC_INFINITE};
    options.nonblocking = true;
    if (const int code = reproc_start(process_.get(), words.data(), options); code < 0) {
        throw Error(fmt::format("cannot run {}: {}", program, reproc_strerror(code)));
    }
}

bool ChildProcess::update() {
    constexpr std::size_t most_kept = 1 << 18;
    if (status_) {
        return false;
    }
    std::array<std::uint8_t, 1 << 16> block{};
    const int count = reproc_read(process_.get(), REPROC_STREAM_OUT, block.data(), block.size());
    if (count >= 0) {
        output_.append(block.begin(), block.begin() + count);
        output_.erase(0, output_.size() - std::min(output_.size(), most_kept));
    } else if (count != REPROC_EWOULDBLOCK) {
        // Its output ends only when it does.
        status_ = reproc_wait(process_.get(), REPROC_INFINITE);
    }
    return count != REPROC_EWOULDBLOCK;
}

} // namespace tickyard
