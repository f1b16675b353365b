// For Linux, and for a page, where Emscripten stands in for it. Only `program_file` and the places in
// `root_certificates` are particular to Linux.
#include "core/os/os.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <iterator>

namespace tickyard::os {

namespace fs = std::filesystem;

std::vector<std::string> start_program(int argc, const char* const* argv) {
    return {argv + std::min(argc, 1), argv + argc};
}

bool has_standard_error() {
    return true;
}

bool is_terminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0;
}

fs::path program_file() {
    return real_path("/proc/self/exe");
}

fs::path documents_folder() {
    const char* home = std::getenv("HOME");
    return home != nullptr ? home : "";
}

std::int64_t process_id() {
    return getpid();
}

bool is_running(std::int64_t process) {
    return kill(static_cast<pid_t>(process), 0) == 0 || errno != ESRCH;
}

std::FILE* open_file(const fs::path& path, Access access) {
    return std::fopen(path.c_str(), access == Access::read ? "rb" : (access == Access::write ? "wb" : "ab"));
}

bool sync_file(std::FILE* file) {
    // Some file systems have nothing to wait for.
    return fsync(fileno(file)) == 0 || errno == EINVAL;
}

std::error_code rename_over(const fs::path& from, const fs::path& to) {
    std::error_code error;
    fs::rename(from, to, error);
    return error;
}

bool is_locked(const fs::path& /*path*/) {
    return false;
}

bool may_write(const fs::path& path) {
    return access(path.c_str(), W_OK) == 0;
}

fs::file_time_type write_time(const fs::path& path) {
    std::error_code ignored;
    return fs::last_write_time(path, ignored);
}

fs::path real_path(const fs::path& path) {
    std::error_code ignored;
    return fs::canonical(path, ignored);
}

std::vector<std::string> root_certificates() {
    // Where Debian, Fedora, openSUSE and the BSDs keep them.
    for (const char* bundle : {"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt",
                               "/etc/ssl/ca-bundle.pem", "/etc/ssl/cert.pem"}) {
        if (std::ifstream file{bundle}) {
            return {std::string(std::istreambuf_iterator<char>(file), {})};
        }
    }
    return {};
}

} // namespace tickyard::os
