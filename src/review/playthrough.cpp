#include "review/playthrough.h"

#include "core/stored_file.h"
#include "tickyard/core/fields.h"

namespace tickyard::review {
namespace {

constexpr StoredFormat playthrough_format{"review", 1};

} // namespace

void write_playthrough(const std::filesystem::path& file, const Playthrough& playthrough, std::string_view tape) {
    StoredWriter writer(playthrough_format);
    writer.add(to_value(playthrough));
    writer.add(tape);
    OutputFile output(file);
    output.write(writer.take());
    output.flush();
}

Playthrough read_playthrough(const std::filesystem::path& file) {
    try {
        auto playthrough = from_value<Playthrough>(read_first_block(file, playthrough_format));
        const auto is_sound = [](const Series& series) { return series.ticks.size() == series.values.size(); };
        if (!std::ranges::all_of(playthrough.series, is_sound)) {
            throw Error("it is damaged");
        }
        return playthrough;
    } catch (const Error& error) {
        return {.name = display_path(file), .fault = error.what()};
    }
}

std::string read_tape(const std::filesystem::path& file) {
    const StoredFile stored = read_stored(read_file(file), playthrough_format, display_path(file));
    if (stored.blocks.size() != 2) {
        throw Error(display_path(file) + " is cut short");
    }
    return from_value<std::string>(stored.blocks.back());
}

std::vector<std::pair<int, Vec3>> points_of(const Stretch& stretch) {
    std::vector<std::pair<int, Vec3>> points;
    std::array<double, 4> sums{};
    for (std::size_t index = 0; index < stretch.steps.size(); ++index) {
        sums[index % 4] += static_cast<double>(stretch.steps[index]);
        if (index % 4 == 3) {
            const Vec3 steps{static_cast<float>(sums[1]), static_cast<float>(sums[2]), static_cast<float>(sums[3])};
            points.emplace_back(static_cast<int>(std::clamp(sums[0], 0.0, 1e9)), steps * (1 / Stretch::steps_a_unit));
        }
    }
    return points;
}

} // namespace tickyard::review
