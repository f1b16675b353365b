#include "host/persistent_data.h"

#include "core/disk.h"
#include "core/stored_file.h"

#include <fmt/core.h>

#include <set>

namespace tickyard {
namespace {

namespace fs = std::filesystem;

constexpr StoredFormat saved_format{"saved", 1};

/// Whether it is a table of named entries, or nothing yet. A key that starts with `$` marks a single value, such as a
/// vector, and an empty table is kept as an empty list.
bool has_named_entries(const Value& value) {
    if (const auto* map = value.as<Value::Map>()) {
        return map->empty() || !map->front().first.starts_with('$');
    }
    return value.is_null() || value == Value(Value::List{});
}

std::map<std::string_view, const Value*> entries_of(const Value& value) {
    std::map<std::string_view, const Value*> entries;
    if (const auto* map = value.as<Value::Map>()) {
        for (const auto& [name, entry] : *map) {
            entries.emplace(name, &entry);
        }
    }
    return entries;
}

void put_aside(const fs::path& file, const Error& why, Diagnostics& diagnostics) {
    std::error_code ignored;
    const fs::path aside = fmt::format("{}.{}.unread", file.string(),
                                       fs::last_write_time(file, ignored).time_since_epoch().count() & 0xffffff);
    fs::rename(file, aside, ignored);
    diagnostics.warning({display_path(file)}, fmt::format("the game goes on without what it saved: {}", why.what()),
                        "the file is now " + display_path(aside));
}

} // namespace

Value merged(const Value& base, const Value& ours, const Value& theirs) {
    if (ours == base) {
        return theirs;
    }
    if (theirs == base || !has_named_entries(base) || !has_named_entries(ours) || !has_named_entries(theirs)) {
        return ours;
    }
    const std::array sides{entries_of(base), entries_of(ours), entries_of(theirs)};
    std::set<std::string_view> names;
    for (const auto& side : sides) {
        std::ranges::transform(side, std::inserter(names, names.end()), [](const auto& entry) { return entry.first; });
    }
    Value::Map all;
    for (const std::string_view name : names) {
        const auto in = [&](std::size_t side) { return sides[side].contains(name) ? *sides[side].at(name) : Value(); };
        if (Value entry = merged(in(0), in(1), in(2)); !entry.is_null()) {
            all.emplace_back(name, std::move(entry));
        }
    }
    return all.empty() ? ours : all;
}

PersistentData::PersistentData(fs::path file, Diagnostics& diagnostics) : file_(std::move(file)) {
    sync(diagnostics);
}

void PersistentData::change(const Value& before, const Value& after) {
    if (before != after) {
        value_ = merged(before, after, value_);
    }
}

void PersistentData::sync(Diagnostics& diagnostics) {
    // It goes round again only if another window has written in the very moment that this one did.
    constexpr int most_tries = 4;
    for (int tries = 0; tries < most_tries && (stamp_of(file_) != stamp_ || has_unwritten_changes()); ++tries) {
        stamp_ = stamp_of(file_);
        std::string bytes;
        Value theirs;
        try {
            if (std::error_code ignored; fs::exists(file_, ignored)) {
                bytes = read_file(file_);
                theirs = stored_value_in(bytes, saved_format, display_path(file_));
            }
        } catch (const Error& error) {
            put_aside(file_, error, diagnostics);
            bytes.clear();
            on_disk_ = {};
        }
        value_ = merged(on_disk_, value_, theirs);
        on_disk_ = std::move(theirs);
        if (has_unwritten_changes() && replace_file(file_, bytes, stored_bytes_of(value_, saved_format))) {
            on_disk_ = value_;
        }
    }
}

} // namespace tickyard
