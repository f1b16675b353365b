#pragma once

#include "timeline/script_runner.h"
#include "timeline/trace.h"

namespace tickyard {

/// A game being played, with or without a window: where its input comes from, and who watches its ticks.
class Run {
public:
    Run(std::shared_ptr<const Content> content, const Setup& setup, JobPool& jobs, Diagnostics& diagnostics);

    void play_script(Script script);
    void trace(const std::filesystem::path& file, std::vector<std::string> paths);
    void stop_after(int frames) { frame_limit_ = frames; }

    const std::shared_ptr<const Content>& content() const { return content_; }
    const Setup& setup() const { return setup_; }
    const Game& game() const { return *game_; }
    JobPool& jobs() const { return jobs_; }

    /// How many ticks have run.
    int frames() const { return frames_; }

    bool at_frame_limit() const { return frame_limit_ && frames_ >= *frame_limit_; }

    /// Whether a script still drives it.
    bool driven() const { return script_ && !script_->done(*game_); }

    /// Whether a run with no window has nothing left to do.
    bool over() const { return frame_limit_ ? at_frame_limit() : !driven(); }

    /// One tick. `live` is what the devices say, if there are any: a stick that is pushed wins over the script's, and
    /// buttons add to it. Returns the input that the game got.
    const std::vector<Input>& tick(std::span<const Input> live = {});

    /// Writes out what is buffered, so that files can be followed while the game goes on.
    void flush();

    /// Reports what can only be known at the end.
    void finish();

private:
    std::shared_ptr<const Content> content_;
    Setup setup_;
    JobPool& jobs_;
    Diagnostics& diagnostics_;
    std::unique_ptr<Game> game_;
    int frames_ = 0;
    std::optional<int> frame_limit_;
    std::optional<ScriptRunner> script_;
    std::optional<Trace> trace_;
    std::vector<Input> inputs_;
};

} // namespace tickyard
