#include "core/stored_file.h"

#include "core/assert.h"
#include "core/binary.h"
#include "core/disk.h"
#include "core/text.h"
#include "tickyard/core/error.h"

#include <fmt/core.h>

namespace tickyard {
namespace {

constexpr std::string_view magic = "TICKYARD";
constexpr std::size_t header_size = 20;
constexpr std::size_t block_header_size = 16;

/// Returns the version.
std::uint32_t check_header(std::string_view header, StoredFormat format, const std::string& name) {
    if (!magic.starts_with(header.substr(0, magic.size())) || header.empty()) {
        throw Error(fmt::format("{} is not a Tickyard {}", name, format.kind));
    }
    if (header.size() < header_size) {
        throw Error(fmt::format("{} is cut short", name));
    }
    const std::string_view kind = trimmed(header.substr(8, 8));
    if (kind != format.kind) {
        throw Error(fmt::format("{} is a Tickyard {}, not a {}", name, kind, format.kind),
                    "--load takes a save, and --replay a replay");
    }
    header.remove_prefix(16);
    const auto version = take_number<std::uint32_t>(header);
    if (version > format.version) {
        throw Error(fmt::format("{} is from a newer Tickyard: its format is version {}, and this one reads up to {}",
                                name, version, format.version),
                    "update Tickyard to open it");
    }
    return version;
}

} // namespace

StoredWriter::StoredWriter(StoredFormat format) : bytes_(fmt::format("{}{:<8}", magic, format.kind)) {
    TICKYARD_ASSERT(format.kind.size() <= 8);
    append_number(bytes_, format.version);
    checksum_ = hash_bytes(bytes_);
}

void StoredWriter::add(const Value& block) {
    const std::string payload = encode_value(block);
    const auto size = static_cast<std::uint32_t>(payload.size());
    checksum_ = hash_bytes(payload, checksum_);
    append_number(bytes_, size);
    append_number(bytes_, ~size);
    append_number(bytes_, checksum_);
    bytes_ += payload;
}

StoredFile read_stored(std::string_view bytes, StoredFormat format, const std::string& name) {
    StoredFile file{.version = check_header(bytes.substr(0, header_size), format, name)};
    file.checksum = hash_bytes(bytes.substr(0, header_size));
    std::uint64_t values_left = most_values;
    for (std::string_view rest = bytes.substr(header_size); !rest.empty();) {
        const auto damaged = [&, offset = bytes.size() - rest.size()] {
            return Error(fmt::format("{} is damaged: the block at byte {} fails its checksum", name, offset),
                         "copy it again from where it came from");
        };
        file.cut_short = rest.size() < block_header_size;
        if (file.cut_short) {
            break;
        }
        const auto size = take_number<std::uint32_t>(rest);
        if (take_number<std::uint32_t>(rest) != ~size) {
            throw damaged();
        }
        const auto stated = take_number<Hash>(rest);
        file.cut_short = rest.size() < size;
        if (file.cut_short) {
            break;
        }
        file.checksum = hash_bytes(rest.substr(0, size), file.checksum);
        if (file.checksum != stated) {
            throw damaged();
        }
        try {
            file.blocks.push_back(decode_value(rest.substr(0, size), values_left));
        } catch (const Error& error) {
            throw Error(fmt::format("{} is damaged: {}", name, error.what()));
        }
        rest.remove_prefix(size);
        file.ends.push_back(bytes.size() - rest.size());
    }
    return file;
}

bool is_stored_as(const std::filesystem::path& file, std::string_view kind) {
    return read_head(file, 16) == fmt::format("{}{:<8}", magic, kind);
}

Value read_first_block(const std::filesystem::path& file, StoredFormat format) {
    constexpr std::size_t largest_block = std::size_t{16} << 20;
    std::string head = read_head(file, header_size + block_header_size);
    if (head.size() == header_size + block_header_size) {
        std::string_view length = std::string_view(head).substr(header_size);
        head = read_head(file, head.size() + std::min<std::size_t>(take_number<std::uint32_t>(length), largest_block));
    }
    return stored_value_in(head, format, display_path(file));
}

Value stored_value_in(std::string_view bytes, StoredFormat format, const std::string& name) {
    StoredFile stored = read_stored(bytes, format, name);
    if (stored.blocks.size() != 1) {
        throw Error(name + " is cut short");
    }
    return std::move(stored.blocks.front());
}

std::string stored_bytes_of(const Value& value, StoredFormat format) {
    StoredWriter writer(format);
    writer.add(value);
    return writer.take();
}

std::optional<Value> read_stored_value(const std::filesystem::path& file, StoredFormat format) {
    if (std::error_code ignored; !std::filesystem::exists(file, ignored)) {
        return std::nullopt;
    }
    return stored_value_in(read_file(file), format, display_path(file));
}

void write_stored_value(const std::filesystem::path& file, StoredFormat format, const Value& value) {
    write_file(file, stored_bytes_of(value, format));
}

} // namespace tickyard
