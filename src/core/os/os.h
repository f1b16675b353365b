// All that Tickyard asks of the operating system, beyond what the C++ library and SDL do alike everywhere. Each system
// has one file in this folder. Text is UTF-8, and a failure leaves its cause in `errno` unless it has another way.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string>
#include <vector>

namespace tickyard::os {

/// Call it first. It readies the standard streams, and returns the arguments without the program's own name.
std::vector<std::string> start_program(int argc, const char* const* argv);

/// False if standard error leads nowhere, as after a double click on Windows.
bool has_standard_error();

bool is_terminal(std::FILE* stream);

/// The file that this process runs from.
std::filesystem::path program_file();

/// Where the user keeps their work. Empty if that is not known.
std::filesystem::path documents_folder();

std::int64_t process_id();
bool is_running(std::int64_t process);

enum class Access : std::uint8_t { read, write, append };

/// In binary, or null. While it is open, other programs may still read, replace or delete the file.
std::FILE* open_file(const std::filesystem::path& path, Access access);

/// Waits until what has been flushed is on the disk. Returns whether it could.
bool sync_file(std::FILE* file);

/// In one step, so that whoever opens `to` finds either the old file or the new one.
std::error_code rename_over(const std::filesystem::path& from, const std::filesystem::path& to);

/// Whether another program has a file open, and lets nobody else read it.
bool is_locked(const std::filesystem::path& path);

/// Whether this user may write to a file, or make files in a folder.
bool may_write(const std::filesystem::path& path);

/// As finely as the disk keeps it. The earliest time there is, if there is no such file.
std::filesystem::file_time_type write_time(const std::filesystem::path& path);

/// With every link followed. Empty if there is no such file.
std::filesystem::path real_path(const std::filesystem::path& path);

/// The certificates that the system trusts for TLS. Each item is one in DER, or any number in PEM.
std::vector<std::string> root_certificates();

} // namespace tickyard::os
