#include "core/os/os.h"

#include <windows.h>

#include <fcntl.h>
#include <io.h>
#include <shlobj.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <memory>
#include <regex>
#include <thread>

namespace tickyard::os {
namespace {

namespace fs = std::filesystem;

struct HandleCloser {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};

using Handle = std::unique_ptr<void, HandleCloser>;

constexpr std::size_t longest_path = 32'768;

bool standard_error_is_seen = false;

/// With no `access` it only looks at a file or a folder, and is in no other program's way.
Handle open_handle(const fs::path& path, DWORD access, DWORD creation = OPEN_EXISTING) {
    HANDLE handle = CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                                creation, access == 0 ? FILE_FLAG_BACKUP_SEMANTICS : FILE_ATTRIBUTE_NORMAL, nullptr);
    return Handle(handle != INVALID_HANDLE_VALUE ? handle : nullptr);
}

bool is_in_use(DWORD error) {
    return error == ERROR_SHARING_VIOLATION || error == ERROR_LOCK_VIOLATION;
}

/// An editor, an indexer or a virus scanner holds a file for a moment after it has changed. `attempt` returns whether
/// that was what stopped it.
void try_for_a_second(auto&& attempt) {
    for (int tries = 1; attempt() && tries < 50; ++tries) {
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
}

int errno_of(DWORD error) {
    return is_in_use(error)
               ? EBUSY
               : std::error_code(static_cast<int>(error), std::system_category()).default_error_condition().value();
}

bool leads_somewhere(DWORD stream) {
    return GetFileType(GetStdHandle(stream)) != FILE_TYPE_UNKNOWN;
}

/// A window program has no console of its own. It keeps the pipes and files that it was given, and takes the rest from
/// the console that started it, if one did.
void connect_standard_streams() {
    struct Stream {
        DWORD number;
        std::FILE* file;
        const char* console;
        const char* mode;
    };
    const Stream streams[] = {{STD_INPUT_HANDLE, stdin, "CONIN$", "rb"},
                              {STD_OUTPUT_HANDLE, stdout, "CONOUT$", "w+b"},
                              {STD_ERROR_HANDLE, stderr, "CONOUT$", "w+b"}};
    const bool has_console = AttachConsole(ATTACH_PARENT_PROCESS) != FALSE;
    standard_error_is_seen = has_console || leads_somewhere(STD_ERROR_HANDLE);
    for (const Stream& stream : streams) {
        if (_get_osfhandle(_fileno(stream.file)) < 0) {
            std::freopen(has_console ? stream.console : "NUL", stream.mode, stream.file);
        }
        // Otherwise the C library would turn \n into \r\n, and end its input at a Ctrl+Z.
        _setmode(_fileno(stream.file), _O_BINARY);
        if (DWORD mode = 0; stream.file != stdin && GetConsoleMode(GetStdHandle(stream.number), &mode) != FALSE) {
            SetConsoleMode(GetStdHandle(stream.number), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
        }
    }
    std::setvbuf(stderr, nullptr, _IONBF, 0);
}

/// The shells of Windows leave `*.play` to the program. As on Linux, a word that matches no file stays as it is.
std::vector<std::string> expanded(const fs::path& word) {
    std::vector<std::string> files;
    WIN32_FIND_DATAW found{};
    HANDLE search = word.native().find_first_of(L"*?") != std::wstring::npos ? FindFirstFileW(word.c_str(), &found)
                                                                             : INVALID_HANDLE_VALUE;
    if (search != INVALID_HANDLE_VALUE) {
        do {
            if (found.cFileName[0] != L'.') {
                files.push_back(fs::path(word).replace_filename(found.cFileName).string());
            }
        } while (FindNextFileW(search, &found) != FALSE);
        FindClose(search);
    }
    return files.empty() ? std::vector{word.string()} : files;
}

} // namespace

std::vector<std::string> start_program(int /*argc*/, const char* const* /*argv*/) {
    connect_standard_streams();
    // Tab completion writes "my game\", in which Windows would take the last quote for part of the name.
    const std::wregex quoted_folder(LR"~(( "[^"]*[^"\\]\\)"(?= |$))~");
    const std::wstring line = std::regex_replace(GetCommandLineW(), quoted_folder, LR"($1\")");
    int count = 0;
    const std::unique_ptr<LPWSTR[], decltype(&LocalFree)> words(CommandLineToArgvW(line.c_str(), &count), LocalFree);
    std::vector<std::string> arguments;
    for (int index = 1; index < count; ++index) {
        std::ranges::move(expanded(words[static_cast<std::size_t>(index)]), std::back_inserter(arguments));
    }
    return arguments;
}

bool has_standard_error() {
    return standard_error_is_seen;
}

bool is_terminal(std::FILE* stream) {
    DWORD mode = 0;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the C library keeps a handle as a number.
    return GetConsoleMode(reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream))), &mode) != FALSE;
}

fs::path program_file() {
    std::wstring path(longest_path, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), longest_path));
    return path;
}

fs::path documents_folder() {
    PWSTR found = nullptr;
    const HRESULT result = SHGetKnownFolderPath(FOLDERID_Documents, 0, nullptr, &found);
    const std::unique_ptr<wchar_t, decltype(&CoTaskMemFree)> owned(found, CoTaskMemFree);
    return SUCCEEDED(result) ? found : L"";
}

std::int64_t process_id() {
    return GetCurrentProcessId();
}

bool is_running(std::int64_t process) {
    const Handle handle(OpenProcess(SYNCHRONIZE, FALSE, static_cast<DWORD>(process)));
    return handle ? WaitForSingleObject(handle.get(), 0) == WAIT_TIMEOUT : GetLastError() == ERROR_ACCESS_DENIED;
}

std::FILE* open_file(const fs::path& path, Access access) {
    const bool reading = access == Access::read;
    Handle handle;
    DWORD error = 0;
    try_for_a_second([&] {
        handle = reading ? open_handle(path, GENERIC_READ)
                         : open_handle(path, GENERIC_WRITE, access == Access::write ? CREATE_ALWAYS : OPEN_ALWAYS);
        error = GetLastError();
        return !handle && is_in_use(error);
    });
    if (!handle) {
        errno = errno_of(error);
        return nullptr;
    }
    const int number = _open_osfhandle(reinterpret_cast<std::intptr_t>(handle.release()),
                                       _O_BINARY | (access == Access::append ? _O_APPEND : 0));
    return _fdopen(number, reading ? "rb" : (access == Access::write ? "wb" : "ab"));
}

bool sync_file(std::FILE* file) {
    return _commit(_fileno(file)) == 0;
}

std::error_code rename_over(const fs::path& from, const fs::path& to) {
    DWORD error = 0;
    try_for_a_second([&] {
        error = MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != FALSE
                    ? ERROR_SUCCESS
                    : GetLastError();
        // Access is denied to a file that anybody has open, whatever they share.
        return is_in_use(error) || error == ERROR_ACCESS_DENIED;
    });
    return {error == ERROR_SUCCESS ? 0 : errno_of(error), std::generic_category()};
}

bool is_locked(const fs::path& path) {
    return !open_handle(path, GENERIC_READ) && is_in_use(GetLastError());
}

bool may_write(const fs::path& path) {
    // For a folder, this right is that of adding a file.
    HANDLE handle = CreateFileW(path.c_str(), FILE_WRITE_DATA, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    return handle != INVALID_HANDLE_VALUE ? CloseHandle(handle) != FALSE : is_in_use(GetLastError());
}

// MinGW's C++ library gives only whole seconds, which would hide the second of two quick saves.
fs::file_time_type write_time(const fs::path& path) {
    const Handle handle = open_handle(path, 0);
    FILETIME time{};
    if (!handle || GetFileTime(handle.get(), nullptr, nullptr, &time) == FALSE) {
        return fs::file_time_type::min();
    }
    using Ticks = std::chrono::duration<std::int64_t, std::ratio<1, 10'000'000>>;
    const Ticks since_1601((std::int64_t{time.dwHighDateTime} << 32) | time.dwLowDateTime);
    return std::chrono::file_clock::from_sys(std::chrono::sys_days(std::chrono::year(1601) / 1 / 1) + since_1601);
}

// That library knows nothing of links and junctions either.
fs::path real_path(const fs::path& path) {
    const Handle handle = open_handle(path, 0);
    std::wstring real(longest_path, L'\0');
    real.resize(handle ? GetFinalPathNameByHandleW(handle.get(), real.data(), longest_path, 0) : 0);
    if (real.starts_with(LR"(\\?\UNC\)")) {
        return real.replace(0, 7, L"\\");
    }
    // Some virtual drives cannot tell, and those have no links.
    return handle && real.empty() ? fs::absolute(path).lexically_normal() : fs::path(real.erase(0, 4));
}

std::vector<std::string> root_certificates() {
    std::vector<std::string> certificates;
    HCERTSTORE store = CertOpenSystemStoreW(0, L"ROOT");
    for (PCCERT_CONTEXT each = nullptr; (each = CertEnumCertificatesInStore(store, each)) != nullptr;) {
        certificates.emplace_back(reinterpret_cast<const char*>(each->pbCertEncoded), each->cbCertEncoded);
    }
    CertCloseStore(store, 0);
    return certificates;
}

} // namespace tickyard::os
