#include "timeline/run.h"

namespace tickyard {
namespace {

void add_live(Input& input, const Input& live) {
    input.buttons = input.buttons.with(live.buttons);
    input.left = live.left == Stick{} ? input.left : live.left;
    input.right = live.right == Stick{} ? input.right : live.right;
    input.look = live.look == Look{} ? input.look : live.look;
    input.commands.insert(input.commands.end(), live.commands.begin(), live.commands.end());
}

} // namespace

Run::Run(std::shared_ptr<const Content> content, const Setup& setup, JobPool& jobs, Diagnostics& diagnostics)
    : content_(std::move(content)), setup_(setup), jobs_(jobs), diagnostics_(diagnostics),
      game_(content_->start(setup)) {}

void Run::play_script(Script script) {
    script_.emplace(std::move(script), setup_.players, diagnostics_);
}

void Run::trace(const std::filesystem::path& file, std::vector<std::string> paths) {
    trace_.emplace(file, std::move(paths), *game_);
}

const std::vector<Input>& Run::tick(std::span<const Input> live) {
    if (script_) {
        inputs_ = script_->inputs(*game_);
        for (std::size_t player = 0; player < std::min(live.size(), inputs_.size()); ++player) {
            add_live(inputs_[player], live[player]);
        }
    } else {
        inputs_.assign(live.begin(), live.end());
        inputs_.resize(static_cast<std::size_t>(setup_.players));
    }

    Tick tick{jobs_, {}};
    game_->step(inputs_, tick);
    if (script_) {
        script_->check(*game_, tick.outcomes);
    }
    if (trace_) {
        trace_->add_row(frames_, *game_);
    }
    ++frames_;
    return inputs_;
}

void Run::flush() {
    if (trace_) {
        trace_->flush();
    }
}

void Run::finish() {
    if (script_) {
        script_->finish();
    }
    if (trace_) {
        trace_->finish(*game_);
    }
}

} // namespace tickyard
