#include "core/letter_case.h"

#include "core/disk.h"
#include "core/text.h"

#include <fmt/core.h>

#include <array>
#include <set>

namespace tickyard {
namespace {

namespace fs = std::filesystem;

/// The names in each folder, so that it is listed only once.
using Listings = std::map<fs::path, std::set<std::string>>;

std::optional<std::string> name_in(Listings& listings, const fs::path& folder, const std::string& wanted) {
    std::error_code ignored;
    const auto [listing, is_new] = listings.try_emplace(folder);
    std::set<std::string>& names = listing->second;
    for (const fs::path& file : is_new ? fs::directory_iterator(folder, ignored) : fs::directory_iterator()) {
        names.insert(file.filename().string());
    }
    if (names.contains(wanted)) {
        return wanted;
    }
    // Letters beyond ASCII are left to a disk that ignores case.
    const bool is_found = fs::exists(folder / wanted, ignored);
    const auto found = std::ranges::find_if(names, [&, lower = lower_case(wanted)](const std::string& name) {
        return lower_case(name) == lower || (is_found && fs::equivalent(folder / name, folder / wanted, ignored));
    });
    return found != names.end() ? std::optional(*found) : std::nullopt;
}

/// A path from `folder`, with each part as the disk has it. Nothing if there is no such file, in any case.
std::optional<fs::path> spelling_of(Listings& listings, fs::path folder, const fs::path& path) {
    fs::path spelt;
    for (const fs::path& part : path) {
        const std::optional<std::string> name = name_in(listings, folder, part.string());
        if (!name) {
            return std::nullopt;
        }
        spelt /= *name;
        folder /= *name;
    }
    return spelt;
}

/// The first line of the game's text that has the word. If none has, the main file.
Place first_mention(const std::string& word, std::span<const FileStamp> files) {
    constexpr std::uintmax_t largest_searched = 4 << 20;
    for (const FileStamp& file : files) {
        const std::string text = file.size <= largest_searched ? read_file(file.path) : "";
        if (const std::size_t at = text.find(word); at != std::string::npos && text.find('\0') == std::string::npos) {
            return {display_path(file.path), 1 + static_cast<int>(std::ranges::count(text.substr(0, at), '\n'))};
        }
    }
    return {display_path(files.front().path)};
}

} // namespace

void warn_of_letter_case(const fs::path& folder, std::span<const FileStamp> asked_for, Diagnostics& diagnostics) {
    const fs::path root = full_path(folder / ".");
    Listings listings;
    std::set<fs::path> told;
    for (const FileStamp& file : asked_for) {
        const fs::path asked = full_path(file.path).lexically_relative(root);
        const std::optional<fs::path> spelt = spelling_of(listings, root, asked);
        if (!spelt || *spelt == asked || !told.insert(asked).second) {
            continue;
        }
        // Without its ending, as `require` has it, unless the ending is what differs.
        const fs::path wrong = *std::mismatch(asked.begin(), asked.end(), spelt->begin()).first;
        const fs::path word = spelt->stem() == wrong.stem() ? wrong : wrong.stem();
        diagnostics.warning(
            first_mention(word.string(), asked_for),
            fmt::format("'{}' is called '{}' on the disk, and letter case matters on Linux and in a page",
                        asked.generic_string(), spelt->generic_string()),
            "spell it the same in both places");
    }
}

void warn_of_letter_case(const fs::path& file, std::string_view named, Diagnostics& diagnostics) {
    const fs::path folder = file.parent_path();
    warn_of_letter_case(folder, std::array{stamp_of(file), stamp_of(folder / typed_path(named))}, diagnostics);
}

} // namespace tickyard
