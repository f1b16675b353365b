#include "timeline/recorder.h"

#include "core/binary.h"
#include "tickyard/core/fields.h"
#include "timeline/replay_blocks.h"

namespace tickyard {
namespace {

constexpr int block_seconds = 2;
constexpr int state_seconds = 10;
/// A large state is written less often, so that a replay grows by no more than this each second.
constexpr std::size_t state_bytes_a_second = 4096;

} // namespace

Recorder::Recorder(ReplayOutput output, ReplayHeader header)
    : output_(std::move(output)), writer_(replay_format), last_inputs_(static_cast<std::size_t>(header.setup.players)) {
    header.session = output_.session;
    write("begin", to_value(header));
}

std::size_t Recorder::write(const char* kind, Value content, Value::Map more) {
    more.emplace(more.begin(), kind, std::move(content));
    return write(Value(std::move(more)));
}

std::size_t Recorder::write(const Value& block) {
    writer_.add(block);
    const std::string bytes = writer_.take();
    output_.write(bytes);
    return bytes.size();
}

void Recorder::use_files(const LoadedGame& game) {
    if (!game.files || std::exchange(files_, game.files) == game.files) {
        return;
    }
    flush();
    GameVersion version{game.identity, game.main_file};
    std::map<std::string, const LazyFile*> added;
    std::uint64_t bytes = carried_bytes_;
    for (const auto& [path, file] : *game.files) {
        try {
            const std::string& digest = version.files.emplace_back(GameVersion::File{path, digest_of(file)}).digest;
            bytes += !carried_.contains(digest) && added.emplace(digest, &file).second ? file.size : 0;
        } catch (const Error&) { // NOLINT(bugprone-empty-catch): no tick depends on a file that can have gone
        }
    }
    if (bytes > most_carried) {
        write("version", to_value(GameVersion{game.identity}));
        return;
    }
    for (const auto& [digest, file] : added) {
        output_.keep_file ? output_.keep_file(digest, *file) : void(write(file_block(digest, file->read())));
        carried_.insert(digest);
    }
    carried_bytes_ = bytes;
    write("version", to_value(version));
}

void Recorder::jump(const Game& game, JumpCause cause) {
    flush();
    write("jump", game.save(), {{"cause", to_value(cause)}});
    ticks_since_state_ = 0;
}

void Recorder::add_inputs(std::span<const Input> inputs, Hash after) {
    const int tick = static_cast<int>(hashes_.size() / sizeof(Hash));
    for (std::size_t player = 0; player < last_inputs_.size(); ++player) {
        if (inputs[player] != last_inputs_[player]) {
            changes_.push_back(to_value(InputChange{tick, static_cast<int>(player), inputs[player]}));
        }
        last_inputs_[player] = held_part(inputs[player]);
    }
    append_number(hashes_, after);
}

void Recorder::add(std::span<const Input> inputs, const Game& after) {
    add_inputs(inputs, after.hash());
    if (++ticks_since_state_ >= std::max(state_seconds, seconds_for_state_) * after.rate()) {
        flush();
        seconds_for_state_ = static_cast<int>(write("state", after.save()) / state_bytes_a_second);
        ticks_since_state_ = 0;
    } else if (static_cast<int>(hashes_.size() / sizeof(Hash)) >= block_seconds * after.rate()) {
        flush();
    }
}

void Recorder::add_failed(std::span<const Input> inputs) {
    flush();
    write("failed", to_value(std::vector(inputs.begin(), inputs.end())));
}

void Recorder::add_note(std::string_view text) {
    flush();
    write("note", text.substr(0, PlayerNote::most_bytes));
}

void Recorder::flush() {
    if (!hashes_.empty()) {
        write("ticks", Value::Map{{"changes", std::exchange(changes_, {})}, {"hashes", std::exchange(hashes_, {})}});
    }
}

void Recorder::finish(const Game* last) {
    flush();
    if (last != nullptr && ticks_since_state_ > 0) {
        write("state", last->save());
    }
    write("end", true);
    if (output_.close) {
        output_.close();
    }
}

ReplayOutput::Sink file_sink(const std::filesystem::path& file) {
    return [output = std::make_shared<OutputFile>(file)](std::string_view bytes) {
        output->write(bytes);
        output->flush();
    };
}

} // namespace tickyard
