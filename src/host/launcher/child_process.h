#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

struct reproc_t; // NOLINT(readability-identifier-naming)

namespace tickyard {

/// One of this program's own commands, run in another process so that the window stays alive. It is ended if it has not
/// finished when this is destroyed.
class ChildProcess {
public:
    /// No shell reads the arguments. Throws an Error if it cannot start.
    ChildProcess(const std::vector<std::string>& arguments, const std::filesystem::path& working_folder);

    /// Takes in what it has written, without waiting. Returns whether there is any news.
    bool update();

    /// Its standard output and standard error together.
    const std::string& output() const { return output_; }

    /// Nothing while it runs.
    std::optional<int> status() const { return status_; }

private:
    std::unique_ptr<reproc_t, reproc_t* (*)(reproc_t*)> process_;
    std::string output_;
    std::optional<int> status_;
};

} // namespace tickyard
